// The lamp and the surroundings. Light is linear: 1 shows a picture as it was painted.

uniform vec3 lamp;         // Toward it.
uniform vec3 lamp_across;  // Level, and square to that.
uniform vec3 lamp_colour;
uniform vec4 lamp_falloff;      // From a place to how strong the lamp is there.
uniform sampler2D lamp_depths;  // The mean depth from the lamp, and the mean of its square.
uniform vec4 to_lamp_x;
uniform vec4 to_lamp_y;
uniform vec4 to_lamp_z;

float fifth_power(float x) {
    return x * x * x * x * x;
}

// The share of the lamp that other pieces leave to a place.
float lamp_reach(vec3 place) {
    vec4 from = vec4(place, 1.0);
    vec3 at = vec3(dot(to_lamp_x, from), dot(to_lamp_y, from), dot(to_lamp_z, from));
    vec2 depths = textureLod(lamp_depths, at.xy, 0.0).rg;
    float past = max(at.z - depths.x - 0.0012, 0.0);
    float spread = max(depths.y - depths.x * depths.x, 1.5e-6);
    float lit = clamp((spread / (spread + past * past) - 0.12) / 0.88, 0.0, 1.0);
    vec2 off_centre = abs(at.xy - 0.5);
    return max(lit, smoothstep(0.47, 0.5, max(off_centre.x, off_centre.y)));
}

// The lamp is not far off, so it is stronger on its own side of the view.
float lamp_strength(vec3 place) {
    return clamp(dot(lamp_falloff, vec4(place, 1.0)), 0.55, 1.3);
}

// A second, cooler lamp stands behind the subject and opposite the first, to outline it.
vec3 toward_back_light() {
    return vec3(lamp.x > 0.0 ? -0.72 : 0.72, 0.42, -0.55);
}

vec3 light_on(vec3 normal, float reach) {
    float key = clamp((dot(normal, lamp) + 0.08) / 1.08, 0.0, 1.0) * reach;
    float sky = 0.115 + 0.085 * normal.y + 0.075 * max(normal.z, 0.0);
    float back = 0.42 * max(dot(normal, toward_back_light()) - 0.1, 0.0);
    return key * mix(vec3(1.0), lamp_colour, 0.8) + (sky + back) * vec3(0.93, 0.98, 1.07);
}

// On a matt surface. What faces the viewer gets 1, unless it is solid and the lamp is far aside.
vec3 diffuse_light(vec3 normal, float reach, float solidity) {
    vec3 upright = light_on(vec3(0.0, 0.0, 1.0), 1.0);
    return light_on(normal, reach) / (upright * max(1.0, solidity * 0.8 / upright.g));
}

// 1 within a half-width of 0, with an edge of that softness.
float band(float offset, float half_width, float softness) {
    return clamp((half_width - abs(offset)) / softness + 0.5, 0.0, 1.0);
}

// What a mirror shows in that direction: a soft box for the lamp, a strip for the back light, a
// window behind the viewer, and a ceiling that is brighter than the floor.
vec3 surroundings(vec3 way, float softness, float reach) {
    float toward = max(dot(way, lamp), 0.0);
    vec2 on_lamp = vec2(dot(way, lamp_across), dot(way, cross(lamp, lamp_across)));
    float box = band(on_lamp.x, 0.3, softness) * band(on_lamp.y, 0.17, softness) * step(0.3, toward);
    float key = box * box * (14.0 + 32.0 * on_lamp.x + 34.0 * on_lamp.y) / (1.0 + 7.0 * softness)
                + 2.0 * fifth_power(toward * toward);
    vec3 back = toward_back_light();
    float strip = band(dot(way, vec3(back.z, 0.0, -back.x)), 0.13, softness + 0.1)
                  * max(dot(way, back) - 0.3, 0.0) * 5.0 / (1.0 + 3.0 * softness);
    float slant = way.x - 0.55 * way.y;
    float window = band(slant + 0.1, 0.13, softness + 0.06) + 0.6 * band(slant - 0.42, 0.06, softness);
    window *= max(way.z - 0.55, 0.0) * (3.6 + 4.0 * way.y) / (1.0 + 6.0 * softness);
    float ceiling = 0.02 + 0.55 * smoothstep(-0.1, 0.9, way.y);
    return max(key, 0.0) * reach * lamp_colour + (strip + max(window, 0.0) + ceiling) * vec3(0.92, 0.97, 1.06);
}

// The share of the light that is reflected. It grows at a glancing angle.
float fresnel(float facing, float head_on) {
    return mix(head_on, 1.0, fifth_power(1.0 - clamp(facing, 0.0, 1.0)));
}

// How brightly a rounded edge catches the two lamps. It has every normal that is square to it.
float edge_glint(vec3 along, vec3 outward, vec3 sight, float reach) {
    vec3 key = normalize(lamp + sight);
    vec3 back = normalize(toward_back_light() + sight);
    vec2 off = vec2(dot(along, key), dot(along, back));
    vec2 faces = clamp(vec2(dot(outward, key), dot(outward, back)) * 4.0 + 0.4, 0.0, 1.0);
    vec2 glints = faces / (1.0 + 90.0 * off * off);
    return dot(glints * glints, vec2(reach, 0.5));
}
