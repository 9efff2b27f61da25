#version 330 core
// A strip of two triangles that covers the target, with no vertex data.

uniform vec2 blur_step;

out vec2 place;  // From 0 to 1.
flat out vec2 stride;

void main() {
    place = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    stride = blur_step;
    gl_Position = vec4(place * 2.0 - 1.0, 0.0, 1.0);
}
