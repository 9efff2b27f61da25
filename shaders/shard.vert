#version 330 core
// Works out all of a piece's light that changes smoothly, and leaves shard.frag what does not.
#include "shard.glsl"
#include "light.glsl"

uniform vec2 view_size;  // Pixels.
uniform vec3 eye;
uniform float eye_distance;  // From the subject.
uniform vec3 glow_colour;
uniform float crack_width;
uniform float chip_size;

// Of the material.
uniform float gloss;
uniform float ruggedness;
uniform float fibrous;
uniform vec4 inside_colour;

layout(location = 0) in vec3 position;      // Pixels of the target, and the distance.
layout(location = 1) in vec4 corner_point;  // In the image, metres to its pixel, and the opacity.
layout(location = 2) in vec4 place;         // And the reach of a rim.
layout(location = 3) in vec3 corner_normal;
layout(location = 4) in vec3 tangent;  // A face's x axis, a side's depth, or a rim's outward direction.
layout(location = 5) in vec4 corner_strip;
layout(location = 6) in vec4 to_image_axes;
layout(location = 7) in vec4 piece_tint;
layout(location = 8) in vec4 piece_finish;  // Solidity, shine, clarity and shade.
layout(location = 9) in vec4 piece_marks;

#define SOLIDITY piece_finish.x
#define SHINE piece_finish.y
#define CLARITY piece_finish.z

// For a matt surface with that normal, whose slopes go the two ways given.
void light_matt(vec3 normal, vec3 first, vec3 second, float reach) {
    vec3 exposed = exposure(SOLIDITY);
    float strength = reach * mix(1.0, lamp_strength(place.xyz), SOLIDITY);
    key = vec4(key_colour() * exposed * strength, facing_lamp(normal));
    fill = vec4(fill_on(normal) * exposed, 1.0);
#ifndef GLASS
    // Light soaks into a pale, fine body such as china, which keeps it white where it turns away.
    float fine = 1.0 - ruggedness;
    fill.rgb += inside_colour.rgb * inside_colour.a * (0.6 * SOLIDITY * fine * fine * (1.0 - normal.z * normal.z));
#endif
    relief.xy = vec2(dot(first, lamp), dot(second, lamp));
}

// Glass has no shading to tell where the lamp is, so its edges do, by blazing on that side.
float lamp_on_edges() {
    float strength = lamp_strength(place.xyz);
    return strength * strength * strength;
}

float reach_at(vec3 at) {
#ifdef GLASS
    return 1.0;
#else
    return mix(1.0, lamp_reach(on_lamp_map(at)), piece_finish.w);
#endif
}

#if defined(FACE)
void set_up(vec3 normal, vec3 sight) {
    light_matt(normal, tangent, cross(tangent, normal), 1.0);
#ifdef SHADED_BY_PIXEL
    on_map = on_lamp_map(place.xyz);
#endif
    relief.z = ruggedness * (1.0 - 0.7 * fibrous) * SOLIDITY;
    point.zw *= 0.62;
#ifndef MATT
    float polish = max(gloss, finish.z);
    float softness = 0.03 + 1.1 * (1.0 - polish) * (1.0 - polish);
    float share = SHINE * (0.2 + 0.8 * polish)
                  * fresnel(dot(normal, sight) + 0.5 * (1.0 - polish), mix(0.04, 0.075, CLARITY));
    vec3 way = reflect(-sight, normal);
    mirror = in_surroundings(way);
    vec2 lights = vec2(1.0, windows_toward(way)) / (1.0 + 7.0 * softness);
    gleam = vec4(share * vec3(lights, surroundings(way)), 1.0 / softness);
    // Dust and smears on clear glass scatter the lamp's light, on its side of the view. That is
    // linear here and cut off for each pixel, so that it stays as it is when the pane cracks.
    gleam.z += finish.z * SHINE * 0.16 * (dot(lamp_falloff, vec4(place.xy, 0.0, 1.0)) - 1.0);
    // Glass lets light through to its picture from behind, and hides more at a glancing angle.
    float backlit = min(1.2 * CLARITY, 1.0);
    key.rgb *= 1.0 - backlit;
    float hides = mix(1.0 - CLARITY, 1.0, 0.7 * fresnel(dot(normal, sight), 0.0));
    hides += finish.z * (0.025 + 0.07 * SOLIDITY);
    fill = vec4(mix(fill.rgb, vec3(mix(2.0, 0.12, finish.z)), backlit), min(hides, 1.0));
#endif
}
#elif defined(SIDE)
void set_up(vec3 normal, vec3 sight) {
    float broken = piece_marks.x;
    vec3 along = cross(normal, tangent);
    vec3 outside = place.xyz + normal * 0.05;
#ifdef SHADED_BY_PIXEL
    on_map = on_lamp_map(outside);
    float reach = 1.0;
#else
    float reach = reach_at(outside);
#endif
    light_matt(normal, along, tangent, reach);
    relief.z = ruggedness * mix(0.45 * (1.0 - gloss), 1.0, broken);
    // Wood shows long fibres along its grain, and their torn ends across it.
    vec2 fibres = mix(vec2(4.5, 0.5), vec2(0.14, 4.0), smoothstep(0.6, 0.9, piece_marks.y));
    point.zw = corner_strip.zw * 0.9 * mix(vec2(1.0), fibres, fibrous);
    vec3 way = reflect(-sight, normal);
    float toward = max(dot(way, lamp), 0.0);
    float polish = gloss * (1.0 - 0.8 * broken);
#ifdef GLASS
    point.zw *= mix(vec2(0.8, 0.22), vec2(1.0), ruggedness);
    polish = 0.85;
#endif
    gleam.x = SHINE * polish * fresnel(dot(normal, sight) + 0.25, 0.04)
              * (surroundings(way) + 9.0 * reach * pow(toward, 12.0));
    // Light that has entered glass is trapped in it. It blazes from some edges, and not from others.
    float blaze = 0.5 + 0.5 * sin(6.0 * dot(normal, sight) + 4.0 * dot(along, lamp) + 3.0 * normal.y);
    gleam.yz = vec2(blaze * blaze * blaze * lamp_on_edges(), 9.0 * dot(normal, sight));
    heat = vec4(glow_colour, chip_size);
}
#elif defined(RIM) || defined(BITE)
void set_up(vec3 normal, vec3 sight) {
    point.zw *= mix(0.33, 0.8, min(3.0 * ruggedness, 1.0));
    rim = vec4(tangent.xy, place.w, crack_width);
    relief.z = ruggedness * max(corner_strip.w, 0.0);
#ifdef RIM
    vec3 along = cross(normal, tangent);
    float reach = reach_at(place.xyz);
    light_matt(normalize(normal + 0.8 * tangent), tangent, along, reach);
    vec2 glints = edge_glints(along, tangent, sight);
    vec2 either = max(glints, edge_glints(along, -tangent, sight));
    gleam = vec3(SHINE * gloss * gloss * dot(glints, vec2(reach, 0.5)), either.x + 0.5 * either.y,
                 SHINE * (0.5 + 0.5 * sin(5.0 * tangent.y + 7.0 * normal.x + 4.0 * normal.y)));
#ifdef GLASS
    gleam *= vec3(vec2(lamp_on_edges()), lamp_strength(place.xyz));
#endif
    heat = vec4(glow_colour, chip_size);
#endif
}
#else
void set_up(vec3 normal, vec3 sight) {
    light_matt(normal, tangent, cross(tangent, normal), 1.0);
#ifdef BEND
    point.zw = (position.xy + corner_strip.xy) / view_size;
#endif
}
#endif

void main() {
    set_up_picture(to_image_axes);
    point = vec4(corner_point.xy, corner_point.xy * corner_point.z);
    strip = corner_strip;
    opacity = corner_point.w;
    tint = piece_tint;
    marks = piece_marks;
    inside = inside_colour;
    // No real thing is as white as a picture can be, and a rough one hides some of itself from the light.
    float dulling = max(SOLIDITY, 0.45 * piece_finish.w) * 0.17
                    + SOLIDITY * 0.3 * ruggedness * ruggedness * (1.0 - fibrous);
    finish = vec4(SOLIDITY, dulling, step(0.999, CLARITY), piece_finish.w);
    key = vec4(0.0);
    fill = vec4(0.0);
    relief = vec4(0.0, 0.0, 0.0, fibrous);
    // Until it is solid, the line of sight changes evenly across it, however it is cut into triangles.
    vec3 to_eye = eye - place.xyz;
    set_up(normalize(corner_normal), to_eye / mix(eye_distance, length(to_eye), SOLIDITY));

    gl_Position = vec4(position.xy / view_size * 2.0 - 1.0, 0.0, 1.0) * position.z;
}
