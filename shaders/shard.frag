#version 330 core
// One part of a lit piece. shard.glsl says which parts there are.
#include "shard.glsl"

uniform sampler2D grain;
uniform sampler2D behind;

layout(location = 0) out vec4 colour;
layout(location = 1) out vec4 glare;

float saturated(float x) {
    return clamp(x, 0.0, 1.0);
}

float greatest(vec3 v) {
    return max(v.r, max(v.g, v.b));
}

// Each channel is from -1 to 1: the slope in two, the height, and a smoother noise.
vec4 grain_at(vec2 at) {
    return texture(grain, at) * 2.0 - 1.0;
}

vec3 albedo_of(vec4 texel) {
    vec3 levels = mix(texel.rgb * (1.0 / max(texel.a, 1e-4)), tint.rgb, tint.a);
    return levels * levels;
}

vec3 dulled(vec3 albedo) {
#ifdef GLASS
    return albedo;
#else
    return albedo * (1.0 - finish.y * greatest(albedo));
#endif
}

// Otherwise the vertex shader has allowed for shadows.
float reach_here() {
#ifdef SHADED_BY_PIXEL
    return mix(1.0, lamp_reach(on_map), finish.w);
#else
    return 1.0;
#endif
}

// The light on a matt surface that is tilted by those slopes. What hides the lamp hides some of the
// rest too.
vec3 light_with(vec2 slope, float reach) {
    return key.rgb * (max(key.w + dot(slope, relief.xy), 0.0) * reach) + fill.rgb * (0.62 + 0.38 * reach);
}

// Premultiplied. `body` is the light of what `hides` the background, and `shine` lies over that.
vec4 exposed(vec3 body, float hides, vec3 shine, out vec3 excess) {
#ifdef GLASS
    // Levels add where light should, which would make a faint reflection a veil.
    shine *= (shine.g + 1e-6) / (shine.g + 1e-6 + 0.11 * (1.0 - hides));
#endif
    vec3 light = max(body * (hides * hides) + shine, 0.0);
    float peak = greatest(light);
    excess = light * (0.4 * max(1.0 - 1.15 / (peak + 1e-6), 0.0));
    // As on film, what is very bright loses its contrast and its colour.
    float over = max(peak - 0.75, 0.0);
    float burn = over * finish.x;
    vec3 levels = sqrt(min(light * (1.0 / (1.0 + 0.9 * burn)) + 0.12 * over * burn, 1.0));
    return vec4(levels, max(hides, greatest(levels)));
}

// `shape` is what it covers, however clear it is.
void put(vec4 paint, vec3 excess, float cover, float shape) {
    colour = paint * (cover * opacity);
    glare = vec4(excess * (cover / max(greatest(excess), 1.0)), shape) * opacity;
}

#if defined(FACE)
#ifndef MATT
// What a mirror shows: the lamp, as a soft box that is divided by a bar, and a row of windows.
vec3 reflection(float reach) {
    vec3 margins = vec3(0.3 - abs(mirror.x), 0.18 - abs(mirror.y), abs(mirror.x - 0.1) - 0.012);
    vec3 in_box = clamp(margins * gleam.w + 0.5, 0.0, 1.0);
    float hot = max(0.55 - 1.3 * mirror.x + 1.5 * mirror.y, 0.0);
    float near = max(mirror.z, 0.0) * mirror.z;
    near *= near;
    near *= near;
    float lamp = in_box.x * in_box.y * in_box.z * step(0.3, mirror.z) * (1.2 + 26.0 * hot * hot * hot)
                 + 2.2 * near * near;
    float across = fract(mirror.w);
    float fading = 1.0 - across;
    float windows = min(across * gleam.w * 0.6, 1.0) * fading * fading * fading * fading;
    return vec3(1.0, 0.985, 0.96) * (gleam.x * lamp * mix(0.3, 1.0, reach))
           + vec3(0.92, 0.97, 1.06) * (gleam.y * windows + max(gleam.z, 0.0));
}
#endif

void main() {
    vec4 texel = picture_at(point.xy);
    float cover = texel.a * strip.x * picture_cover(point.xy) * mix(1.0, feather_cover(texel.a), strip.y);
    float reach = reach_here();
    vec3 albedo = dulled(albedo_of(texel));
#ifdef MATT
    vec4 noise = grain_at(point.zw) * relief.z;
    vec3 body = albedo * (1.0 + 0.3 * noise.z + 0.08 * noise.w) * light_with(0.42 * noise.xy, reach);
    vec3 shine = vec3(0.0);
#else
    vec3 body = mix(albedo, inside.rgb, finish.z) * light_with(vec2(0.0), reach);
    vec3 shine = reflection(reach);
#endif
    vec3 excess;
    vec4 paint = exposed(body, fill.w, shine, excess);
    paint.a *= 1.0 - marks.w;
    put(paint, excess, cover, cover);
}

#elif defined(SIDE)
void main() {
    vec4 fine = texture(grain, point.zw, -1.0) * 2.0 - 1.0;
#ifdef MATT
    vec4 coarse = grain_at(point.zw * 0.26 + 0.4);
#else
    vec4 coarse = fine.wzwz * 0.5;
#endif
    float broken = marks.x;
    float rough = relief.z;
    float eaten = rough * broken * clamp(0.2 + 0.3 * coarse.z + 0.22 * fine.w + 0.1 * fine.z, 0.0, 0.6);
    float cover = saturated(strip.x - eaten * strip.y + 1.0);
    float down = saturated(1.0 - strip.x / strip.y);
#ifdef GLASS
    cover = min(cover, saturated(strip.y - strip.x + 1.0)) * min(strip.y, 1.0);
    float streak = saturated(0.35 + 1.1 * fine.w + 0.6 * fine.z + 0.5 * sin(gleam.z + 4.0 * down));
    streak *= streak;
    vec3 body = inside.rgb * (0.09 + 0.7 * rough + streak * (0.25 + 1.3 * gleam.y));
    float hides = 0.25 + 0.6 * saturated(gleam.y + 0.7 * streak + 2.0 * rough + 0.025 * strip.y);
    vec3 shine = vec3(gleam.x * saturated(0.7 + 1.5 * fine.x)
                      + 1.6 * gleam.y * streak * streak * saturated(0.3 + 2.0 * fine.x));
#else
    vec4 texel = picture_at(point.xy);
    cover *= min(1.0, 2.5 * texel.a);
    // A glaze or a coat of paint goes a little way down.
    float bare = inside.a * mix(0.25, saturated(170.0 * strip.w + 0.7 * fine.z - 0.3), broken);
    float mottle = (0.9 + 0.4 * relief.w) * fine.z + 0.5 * fine.x * fine.y + 0.25 * coarse.z;
    vec3 body = dulled(mix(albedo_of(texel), inside.rgb, bare)) * max(1.0 + rough * mottle, 0.15);
    vec2 slope = rough * (0.8 * fine.xy + 0.8 * coarse.xy + 0.4 * vec2(fine.w, -coarse.z));
    // The bumps hide some of the other light too.
    body *= light_with(slope, reach_here()) * (1.0 - 0.3 * down) * (1.0 - 0.3 * slope.y);
    body *= 1.0 - 0.7 * broken * min(2.0 * marks.z, 1.0);  // Embers char it.
    float hides = 1.0;
    vec3 shine = vec3(gleam.x);
#endif
#ifdef GLOW
    // It cools from its ridges inward, and leaves embers.
    float ridge = 0.6 * fine.z + 0.4 * fine.x + 0.5 * coarse.z;
    float hot = broken * clamp(1.45 * marks.z - 0.5 - ridge, 0.0, 0.85) * min(2.5 * marks.z, 1.0);
    // Its weaker colours catch up where it is hottest, as orange turns to yellow.
    shine += mix(heat.rgb, sqrt(heat.rgb * greatest(heat.rgb)), hot * hot * 0.7) * (4.0 * hot * hot);
#endif
    vec3 excess;
    vec4 paint = exposed(body, hides, shine, excess);
    put(paint, excess, cover * (1.0 - 0.6 * marks.w), cover);
}

#elif defined(RIM) || defined(BITE)
// From 0 to 1: how deeply a rough edge has chipped there. Wood tears across its grain in fibres.
float chipping(vec4 noise) {
    float lumps = smoothstep(-0.25, 0.7, noise.z + 0.45 * noise.w + 0.3 * noise.x);
#ifdef MATT
    float fibres = saturated(0.4 + 1.1 * noise.x + 0.5 * noise.z);
    return mix(lumps, mix(fibres, 0.45 * lumps, saturated(7.0 * marks.w - 6.0)), relief.w);
#else
    return lumps;
#endif
}

#ifdef BITE
void main() {
    vec4 noise = texture(grain, point.zw, 1.5 * (1.0 - relief.w)) * 2.0 - 1.0;
    float depth = 0.42 * rim.z * marks.y * chipping(noise);
    colour = vec4(saturated((depth - strip.x) / strip.y) * min(2.0 * depth, 1.0));
    glare = colour;
}
#else
vec4 over(vec4 top, vec4 under) {
    return top + under * (1.0 - top.a);
}

// The share of the pixel that is within that many hairs of a line. Both figures are in pixels.
float line(float offset, float half_width) {
    return saturated(half_width - offset + 0.5) - saturated(0.5 - half_width - offset);
}

#ifdef GLASS
// A crack in glass is a small mirror. It is bright or dark by its angle, and changes along its
// length. Beside it is the faint ribbon of its depth.
vec4 crack_in(vec3 albedo, vec4 noise, vec3 lit, float chip, float offset, float width, inout vec3 excess) {
    float flicker = dot(noise.xy, rim.yx) * sign(rim.y + 0.3 * rim.x);
    float angle = 0.9 * noise.w + 0.55 * noise.z + 0.9 * flicker + 0.8 * gleam.y + 0.3 * rim.x * rim.y;
    float mirror = smoothstep(-0.4, 0.85, angle);
    float hair = line(offset, width * (0.7 + 0.6 * mirror * mirror));
    float ribbon = line(offset, width * (1.6 + 4.5 * max(noise.z - noise.w + flicker, 0.0)));
    excess += marks.x * hair * gleam.y * mirror * mirror * 1.2;
    const vec4 DARK = vec4(0.02, 0.045, 0.04, 0.8);
    const vec4 BRIGHT = vec4(0.88, 0.91, 0.92, 0.9);
    vec4 depth = vec4(vec3(0.1, 0.135, 0.13) + 0.22 * mirror * saturated(0.5 + 3.0 * flicker), 0.34);
    return over(mix(DARK, BRIGHT, saturated(1.9 * mirror - 0.25)) * hair, depth * ribbon);
}
#else
// A dark gap between chipped lips.
vec4 crack_in(vec3 albedo, vec4 noise, vec3 lit, float chip, float offset, float width, inout vec3 excess) {
    float lip = line(offset, width * (1.5 + 7.0 * heat.w * chip));
    lip *= min(0.2 + 3.0 * chip, 0.8) * (1.0 - 0.7 * marks.z);
    return over(vec4(0.07 * albedo, 0.94) * line(offset, width),
                vec4(sqrt(clamp(lit + 0.12 * max(rim.y + 0.3, 0.0), 0.0, 1.0)), 1.0) * lip);
}
#endif

void main() {
    vec4 texel = picture_at(point.xy);
    vec3 albedo = albedo_of(texel);
    vec4 noise = grain_at(point.zw);
    float broken = max(strip.w, 0.0);
    float rough = relief.z;
    float pixels = 1.0 / strip.y;  // To a hair.
    float inward = strip.x * pixels;

    // The bevel. Where a rough edge has chipped, it is wider and shows the inside.
    float chip = rough * chipping(noise);
    float bevel_width = min(0.9 + 0.45 * noise.w * broken + 13.0 * heat.w * rough * chip, rim.z);
    float on_bevel = marks.y * (inward < 0.0 ? 1.0 : saturated(bevel_width * pixels - inward + 0.75));
    float bare = max(finish.z, inside.a * broken * min(0.3 + 4.0 * chip, 1.0));
    vec3 bared = dulled(mix(albedo, inside.rgb, bare));
    float patchy = saturated(0.5 + mix(0.3, 1.0, broken) * noise.w + broken * noise.z);
    float spark = broken * saturated(3.0 * noise.x + 2.0 * noise.w - 1.0);
    float shine = gleam.x * patchy * (3.0 + 22.0 * spark);
#ifdef GLASS
    vec3 lit = bared * max(0.12 + 0.2 * noise.z + rough, 0.0);
    shine += gleam.z * gleam.z * gleam.z * patchy * (0.5 * patchy + 5.0 * spark * spark);
    shine += 0.25 * (1.0 - broken) * patchy * finish.z;  // A clear pane's own edge.
    float hides = 0.35 + 0.3 * gleam.z + (1.0 - finish.z) * 0.3;
#else
    vec3 lit = bared * (1.0 + 0.5 * rough * noise.z) * light_with(rough * noise.xy * vec2(0.7, 1.0), 1.0);
    float hides = 1.0;
#endif
    vec3 excess;
    vec4 bevel = exposed(lit, hides, vec3(shine), excess) * on_bevel;
    excess *= on_bevel;

    float scale = rim.w * sqrt(saturated(strip.z)) * pixels;
    float offset = abs(inward + rough * scale * dot(noise.zw, rim.xy) * 1.1 * (1.0 - marks.y));
    float gape = 0.62 + (0.42 + 1.1 * rough) * noise.w + 0.5 * rough * (0.6 + noise.z);
    float width = scale * max(gape, 0.3) * (1.0 + 0.8 * marks.z);
    vec4 crack = crack_in(albedo, noise, lit, chip, offset, width, excess) * marks.x;

#ifdef GLOW
    // The light comes from deep in the gap, and spills over its lips. A narrow stretch stays dark.
    float hot = marks.z * (1.0 - marks.y * (1.0 - marks.x));
    hot *= clamp(0.45 + 1.7 * noise.w + 0.9 * noise.z, 0.0, 1.6);
    float spill = max(1.0 - offset / (7.0 * scale + 1e-4), 0.0);
    spill *= spill * spill * hot;
    float depth = max(1.0 - offset / (0.8 * width + 0.4), 0.0);
    float core = hot * line(offset, width * 0.7) * (0.25 + depth);
    float peak = max(greatest(heat.rgb), 1e-3);
    vec3 ember = heat.rgb * (heat.rgb * (1.0 / peak) + core) * (1.3 * core) + 0.1 * core * core * core * peak;
    crack = over(vec4(sqrt(min(ember, 1.0)), 1.0) * min(core * 2.5, 1.0),
                 over(crack, vec4(sqrt(heat.rgb), 0.8) * min(0.55 * spill, 1.0)));
    excess += heat.rgb * (2.2 * core + 0.5 * spill);
#endif

    // A piece on its own has a smoothed edge. In glass, two halves of a crack share its middle.
#ifdef GLASS
    float overlap = 0.5 + 0.5 * marks.y;
#else
    float overlap = 1.0;
#endif
    float cover = texel.a * (border.z > 0.0 ? saturated(inward + overlap + 9.0 * max(-strip.w, 0.0)) : 1.0);
    vec4 paint = over(crack, bevel);
    put(paint, excess, cover, cover * paint.a);
}
#endif

#elif defined(CRUSH)
// Powder at the strike, with pits where it has dropped out. Around it are flakes and fine cracks.
void main() {
    vec4 texel = picture_at(point.xy);
    float distance_out = max(length(strip.xy), 1e-4);
    vec2 way = strip.xy / distance_out;
    float radius = distance_out / strip.z;
    vec4 rays = textureLod(grain, way * 0.16 + radius * 0.06 + strip.w, 0.0) * 2.0 - 1.0;
    vec4 flakes = grain_at(strip.xy * 0.26 + strip.w);
    float out_by = radius / (0.68 + 0.45 * rays.w + 0.25 * rays.z);
    float powder = saturated(4.0 * (0.33 - radius / 0.7 + 0.1 * rays.w + 0.4 * flakes.z + 0.35 * flakes.x));
    float spokes = saturated(4.0 * (abs(rays.x) + 0.4 * flakes.y - 0.12 - 0.5 * out_by));
    float ring = abs(fract(7.0 * sqrt(radius) + 1.3 * rays.y + rays.w) - 0.5);
    float rings = saturated(1.2 - 16.0 * ring) * saturated(3.0 * (flakes.x + rays.z + 0.55 - out_by));
    float fine = max(0.55 * spokes * saturated(5.0 * radius - 0.6), rings) * saturated(1.15 - out_by);
    vec3 lit = light_with(1.3 * flakes.xy - 0.5 * way * powder, 1.0);
#ifdef GLASS
    vec3 crushed = vec3(0.8, 0.87, 0.87) * (0.45 + 0.55 * lit);
#else
    vec3 crushed = (dulled(mix(albedo_of(texel), inside.rgb, inside.a)) * 0.8 + 0.1) * lit;
    fine *= 0.15;
#endif
    float pit = saturated(6.0 * (0.1 - 1.3 * radius - 0.4 * flakes.y - 0.2 * flakes.z));
    float cover = texel.a * min(0.92 * powder + 0.9 * fine, 0.95) * saturated(6.0 - 6.0 * radius);
    vec3 excess;
    crushed *= (0.9 + 0.7 * flakes.z) * (1.0 - 0.9 * pit);
    vec4 paint = exposed(max(crushed, 0.0), 1.0, vec3(0.0), excess);
    put(paint, excess, cover, cover);
}

#elif defined(BEND)
void main() {
    vec4 through = textureLod(behind, 1.0 - abs(1.0 - abs(point.zw)), 0.0);
    put(through, vec3(0.0), picture_at(point.xy).a * picture_cover(point.xy), 0.0);
}
#endif
