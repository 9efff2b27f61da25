#version 330 core
// A strip of two triangles that covers the view, with no vertex data.

uniform vec3 corners[4];  // The points of the plane that are seen there, and their distances.

out vec2 world;

void main() {
    vec3 corner = corners[gl_VertexID];
    world = corner.xy;
    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0, 0.0, 1.0) * corner.z;
}
