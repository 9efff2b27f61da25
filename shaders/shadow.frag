#version 330 core
// Black, as opaque as the shadow is dark. With DEPTH defined, a nearness, its square and 1.

in float value;
out vec4 colour;

void main() {
#ifdef DEPTH
    float depth = max(value, 0.0);
    colour = vec4(depth, depth * depth, 1.0, 1.0);
#else
    colour = vec4(0.0, 0.0, 0.0, value);
#endif
}
