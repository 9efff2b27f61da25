#version 330 core

uniform sampler2D image;  // Premultiplied.
uniform vec3 edge_fade;   // The target's size, and the width of a fade before its edge, in pixels.

in vec2 place;
out vec4 colour;

void main() {
    colour = textureLod(image, place, 0.0);
#if defined(FADING)
    vec2 margins = min(place, 1.0 - place) * edge_fade.xy - 1.0;
    colour *= clamp(min(margins.x, margins.y) / edge_fade.z, 0.0, 1.0);
#endif
}
