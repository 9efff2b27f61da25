#version 330 core
// A dim stage: a wall lit from above, a floor with a bright lip, and darker wings beyond the arena.

uniform vec2 arena;             // Metres.
uniform float pixels_per_metre;

in vec2 world;
out vec4 colour;

// 1 where distance is positive, with a one-pixel edge.
float beyond(float distance) {
    return clamp(distance * pixels_per_metre + 0.5, 0.0, 1.0);
}

void main() {
    vec2 place = world / arena;
    vec2 from_light = (place - vec2(0.5, 0.55)) * vec2(1.5, 1.15);
    float light = 1.0 / (1.0 + 3.2 * dot(from_light, from_light));
    vec3 wall = mix(vec3(0.045, 0.055, 0.095), vec3(0.165, 0.200, 0.320), light);

    float across = 1.0 / (1.0 + 5.0 * (place.x - 0.5) * (place.x - 0.5));
    float depth = max(-world.y, 0.0);
    vec3 ground = mix(vec3(0.035, 0.042, 0.070), vec3(0.150, 0.175, 0.270), across / (1.0 + 5.0 * depth));
    ground += vec3(0.22, 0.25, 0.34) * across * beyond(2.0 / pixels_per_metre - depth);

    float outside = abs(world.x - arena.x / 2.0) - arena.x / 2.0;
    wall = mix(wall, wall * 0.55 + 0.05 * beyond(1.5 / pixels_per_metre - outside), beyond(outside));

    // Noise of one level hides the bands in so dark a gradient.
    float noise = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.00584)))) - 0.5;
    colour = vec4(mix(wall, ground, beyond(-world.y)) + noise / 255.0, 1.0);
}
