#version 330 core

uniform sampler2D image;
uniform vec2 image_size;
uniform vec2 view_size;    // Pixels.
uniform bool hard_pixels;

layout(location = 0) in vec2 position;       // Pixels from the bottom left of the view.
layout(location = 1) in vec4 to_image_axes;  // With the origin: from there to pixels of the image.
layout(location = 2) in vec2 to_image_origin;
layout(location = 3) in vec4 tint;              // Alpha is how much of it to mix in.
layout(location = 4) in vec4 finish;            // Opacity, glow, and 1 on a smoothed crack.
layout(location = 5) in vec4 pivot_and_slope;   // Of perspective, in pixels of the image.
layout(location = 6) in vec4 light;             // A half is the picture as it is.
layout(location = 7) in float corner_weight;

flat out vec4 axes;
flat out vec2 origin;
flat out vec4 piece_tint;
flat out vec4 piece_finish;
flat out vec4 perspective;
flat out vec4 light_and_level;
out float weight;

// Plain mipmapping is soft; this leans toward the sharper level.
const float kSharpness = -0.6;

float mipmap_level() {
    // The texture is smaller than a picture that is beyond the GPU's limit.
    float texels = float(textureSize(image, 0).x) / image_size.x;
    return log2(max(max(length(to_image_axes.xy), length(to_image_axes.zw)) * texels, 1e-6)) + kSharpness;
}

void main() {
    axes = to_image_axes;
    origin = to_image_origin;
    piece_tint = tint;
    piece_finish = finish;
    perspective = pivot_and_slope;
    light_and_level = vec4(light.rgb * 255.0 / 128.0, hard_pixels ? 0.0 : mipmap_level());
    weight = corner_weight;
    gl_Position = vec4(position / view_size * 2.0 - 1.0, 0.0, 1.0);
}
