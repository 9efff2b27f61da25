#version 330 core

layout(location = 0) in vec3 corner;  // From 0 to 1 across the target, times z, its distance.
layout(location = 1) in vec3 values;  // Its darkness or depth, and two that clip it where negative.

out float value;

void main() {
    value = values.x;
    gl_ClipDistance[0] = values.y;
    gl_ClipDistance[1] = values.z;
    gl_Position = vec4(corner.xy * 2.0 - corner.z, 0.0, corner.z);
}
