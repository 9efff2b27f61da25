#version 330 core

uniform sampler2D image;  // Premultiplied.

in vec2 place;
out vec4 colour;

void main() {
    colour = textureLod(image, place, 0.0);
}
