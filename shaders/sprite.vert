#version 330 core
#include "picture.glsl"

uniform vec2 view_size;   // Pixels.
uniform vec2 view_scale;  // Pixels of the view to one of the target.

layout(location = 0) in vec2 position;       // Pixels from the bottom left of the view.
layout(location = 1) in vec4 to_image_axes;  // With the origin: from there to pixels of the image.
layout(location = 2) in vec2 to_image_origin;
layout(location = 3) in vec4 tint;             // Alpha is how much of it to mix in.
layout(location = 4) in vec4 finish;           // Opacity, glow, and 1 on a smoothed crack.
layout(location = 5) in vec4 pivot_and_slope;  // Of perspective, in pixels of the image.
layout(location = 6) in vec4 light;            // A half is the picture as it is.
layout(location = 7) in float corner_weight;

flat out vec4 axes;
flat out vec2 origin;
flat out vec4 perspective;
flat out vec4 piece_tint;
flat out vec4 piece_finish;
flat out vec3 piece_light;
out float weight;

void main() {
    axes = to_image_axes * view_scale.xxyy;
    set_up_picture(axes);
    origin = to_image_origin;
    perspective = pivot_and_slope;
    piece_tint = tint;
    piece_finish = finish;
    piece_light = light.rgb * 255.0 / 128.0;
    weight = corner_weight;
    gl_Position = vec4(position / view_size * 2.0 - 1.0, 0.0, 1.0);
}
