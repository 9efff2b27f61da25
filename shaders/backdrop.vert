#version 330 core
// One triangle that covers the view, with no vertex data.

uniform vec2 view_min;  // Metres.
uniform vec2 view_max;

out vec2 world;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    world = mix(view_min, view_max, corner);
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
