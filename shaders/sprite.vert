#version 330 core

uniform vec2 view_size;  // Pixels.

layout(location = 0) in vec2 position;       // Pixels from the bottom left of the view.
layout(location = 1) in vec4 to_image_axes;  // With the origin: from there to pixels of the image.
layout(location = 2) in vec2 to_image_origin;
layout(location = 3) in vec4 tint;           // Alpha is how much of it to mix in.
layout(location = 4) in vec4 finish;         // Opacity, glow, gloss, and where the glint lies.

flat out vec4 axes;
flat out vec2 origin;
flat out vec4 piece_tint;
flat out vec4 piece_finish;

void main() {
    axes = to_image_axes;
    origin = to_image_origin;
    piece_tint = tint;
    piece_finish = finish;
    gl_Position = vec4(position / view_size * 2.0 - 1.0, 0.0, 1.0);
}
