#version 330 core
// A dim gallery: arched niches in a wall lit from above, a polished floor, and dark wings.

uniform vec2 arena;  // Metres.
uniform float pixels_per_metre;
uniform bool designed;  // Otherwise flat, with only the floor and the walls marked.

in vec2 world;
out vec4 colour;

// 1 where distance is positive, with a one-pixel edge.
float beyond(float distance) {
    return clamp(distance * pixels_per_metre + 0.5, 0.0, 1.0);
}

float line(float distance, float pixels) {
    return beyond(pixels / pixels_per_metre / 2.0 - abs(distance));
}

vec3 wall(vec2 place) {
    vec2 from_light = (place - vec2(0.5, 0.6)) * vec2(1.5, 1.2);
    float light = 1.0 / (1.0 + 3.4 * dot(from_light, from_light));
    vec3 paint = mix(vec3(0.040, 0.048, 0.088), vec3(0.170, 0.205, 0.335), light);

    // An odd number of bays puts one in the middle.
    float bay = arena.x / (2.0 * floor(arena.x / arena.y * 1.3) + 1.0);
    float radius = bay * 0.39;
    vec2 in_bay = vec2(mod(world.x, bay) - bay / 2.0, world.y - (arena.y * 0.88 - radius));
    float from_niche = max(length(vec2(in_bay.x, max(in_bay.y, 0.0))) - radius, arena.y * 0.13 - world.y);
    float depth = clamp(-from_niche / (bay * 0.16), 0.0, 1.0);
    paint *= 1.0 - beyond(-from_niche) * mix(0.2, 0.05, sqrt(depth));
    paint *= 1.0 + 0.2 * line(from_niche, 1.2) + 0.09 * line(from_niche - bay * 0.035, 1.2);
    return paint * mix(0.75, 1.0, smoothstep(0.0, 0.09, place.y));
}

vec3 ground(vec2 place) {
    float across = 1.0 / (1.0 + 5.0 * (place.x - 0.5) * (place.x - 0.5));
    float depth = max(-place.y, 0.0);
    vec3 paint = mix(vec3(0.030, 0.036, 0.062), vec3(0.150, 0.175, 0.275), across / (1.0 + 42.0 * depth));
    return paint + vec3(0.24, 0.26, 0.35) * across * line(world.y, 4.0);
}

void main() {
    vec2 place = world / arena;
    vec3 above = designed ? wall(place) : vec3(0.11, 0.13, 0.20);
    vec3 below = designed ? ground(place) : vec3(0.05, 0.06, 0.10);
    float outside = abs(world.x - arena.x / 2.0) - arena.x / 2.0;
    above = mix(above, above * 0.68 + vec3(0.06, 0.07, 0.1) * line(outside, 3.0), beyond(outside));

    // Noise of one level hides the bands in so dark a gradient.
    float noise = designed ? fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.00584)))) - 0.5 : 0.0;
    colour = vec4(mix(above, below, beyond(-world.y)) + noise / 255.0, 1.0);
}
