// The lamp and the surroundings, for shard.vert. Light is linear: 1 shows a picture as it was painted.

uniform vec3 lamp;         // Toward it.
uniform vec3 lamp_across;  // Level, and square to that.
uniform vec3 lamp_colour;
uniform vec4 lamp_falloff;  // From a place to how strong the lamp is there.
uniform vec4 to_lamp_x;     // With the next two, from a place to the lamp's map of depths.
uniform vec4 to_lamp_y;
uniform vec4 to_lamp_z;

const vec3 SKY = vec3(0.93, 0.98, 1.07);

vec3 on_lamp_map(vec3 place) {
    vec4 from = vec4(place, 1.0);
    return vec3(dot(to_lamp_x, from), dot(to_lamp_y, from), dot(to_lamp_z, from));
}

// The lamp is not far off, so it is stronger on its own side of the view.
float lamp_strength(vec3 place) {
    return clamp(dot(lamp_falloff, vec4(place, 1.0)), 0.6, 1.3);
}

// A second, cooler lamp stands behind the subject and opposite the first, to outline it.
vec3 toward_back_light() {
    return vec3(lamp.x > 0.0 ? -0.72 : 0.72, 0.42, -0.55);
}

// How squarely the lamp meets a surface. It is a wide lamp, and so reaches a little way round.
float facing_lamp(vec3 normal) {
    return (dot(normal, lamp) + 0.08) / 1.08;
}

vec3 key_colour() {
    return mix(vec3(1.0), lamp_colour, 0.8);
}

// All the light on a matt surface but the lamp's.
vec3 fill_on(vec3 normal) {
    float sky = 0.095 + 0.07 * normal.y + 0.07 * max(normal.z, 0.0);
    return SKY * (sky + 0.5 * max(dot(normal, toward_back_light()) - 0.1, 0.0));
}

// What faces the viewer gets a light of 1, unless it is solid and the lamp is far aside.
vec3 exposure(float solidity) {
    const vec3 VIEWER = vec3(0.0, 0.0, 1.0);
    vec3 upright = key_colour() * max(facing_lamp(VIEWER), 0.0) + fill_on(VIEWER);
    return 1.0 / (upright * max(1.0, solidity * 0.7 / upright.g));
}

// The share of the light that is reflected. It grows at a glancing angle.
float fresnel(float facing, float head_on) {
    float away = 1.0 - clamp(facing, 0.0, 1.0);
    return mix(head_on, 1.0, away * away * away * away * away);
}

// Where a mirror's line of sight meets the lamp's soft box, how near the lamp it is, and where it
// meets the row of windows.
vec4 in_surroundings(vec3 way) {
    return vec4(dot(way, lamp_across), dot(way, cross(lamp, lamp_across)), dot(way, lamp),
                1.15 * (way.x - 0.55 * way.y + 0.4 * way.z) - 0.1);
}

// How bright those windows are in that direction. They are behind the viewer and overhead.
float windows_toward(vec3 way) {
    return 0.35 + 2.0 * clamp(way.y + 0.35, 0.0, 1.0) + 1.1 * max(way.z, 0.0);
}

// The rest of what a mirror shows: the back light, and a ceiling that is brighter than the floor.
float surroundings(vec3 way) {
    float back = max(dot(way, toward_back_light()), 0.0);
    return 0.02 + 0.4 * smoothstep(-0.1, 0.9, way.y) + 3.0 * back * back * back * back * back * back;
}

// How brightly a rounded edge catches the lamp and the back light. It has every normal that is
// square to it.
vec2 edge_glints(vec3 along, vec3 outward, vec3 sight) {
    vec3 key = normalize(lamp + sight);
    vec3 back = normalize(toward_back_light() + sight);
    vec2 off = vec2(dot(along, key), dot(along, back));
    vec2 faces = clamp(vec2(dot(outward, key), dot(outward, back)) * 4.0 + 0.4, 0.0, 1.0);
    vec2 glints = faces / (1.0 + 70.0 * off * off);
    return glints * glints;
}
