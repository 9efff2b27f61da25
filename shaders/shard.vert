#version 330 core

uniform sampler2D image;
uniform vec2 image_size;
uniform vec2 view_size;  // Pixels.
uniform bool hard_pixels;

layout(location = 0) in vec4 position;  // Pixels of the target, the distance, and the mipmap level.
layout(location = 1) in vec4 corner_point;  // In the image, metres to its pixel, and the opacity.
layout(location = 2) in vec4 corner_place;  // And the reach of a rim.
layout(location = 3) in vec3 corner_normal;
layout(location = 4) in vec3 corner_tangent;
layout(location = 5) in vec4 corner_strip;
layout(location = 6) in vec4 clip_box;
layout(location = 7) in vec4 piece_tint;
layout(location = 8) in vec4 piece_finish;
layout(location = 9) in vec4 piece_marks;

out vec2 point;
out vec3 place;
out vec3 normal;
noperspective out vec4 strip;
noperspective out float opacity;
flat out vec3 tangent;
flat out vec3 scales;
flat out vec4 tint;
flat out vec4 finish;
flat out vec4 marks;

// Plain mipmapping is soft; this leans toward the sharper level, as sprite.vert does.
const float kSharpness = -0.6;

void main() {
    point = corner_point.xy;
    place = corner_place.xyz;
    normal = corner_normal;
    strip = corner_strip;
    opacity = corner_point.w;
    tangent = corner_tangent;
    float level = position.w + log2(float(textureSize(image, 0).x) / image_size.x) + kSharpness;
    scales = vec3(hard_pixels ? 0.0 : level, corner_point.z, corner_place.w);
    tint = piece_tint;
    finish = piece_finish;
    marks = piece_marks;
    vec4 inside = vec4(position.xy - clip_box.xy - 1.0, clip_box.zw - position.xy - 1.0) * position.z;
    gl_ClipDistance[0] = inside.x;
    gl_ClipDistance[1] = inside.y;
    gl_ClipDistance[2] = inside.z;
    gl_ClipDistance[3] = inside.w;
    gl_Position = vec4(position.xy / view_size * 2.0 - 1.0, 0.0, 1.0) * position.z;
}
