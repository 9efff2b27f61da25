#version 330 core

layout(location = 0) in vec3 corner;  // From 0 to 1 across the view, and how dark it is there.

out float darkness;

void main() {
    darkness = corner.z;
    gl_Position = vec4(corner.xy * 2.0 - 1.0, 0.0, 1.0);
}
