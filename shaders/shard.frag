#version 330 core
// One part of a lit piece, chosen by a macro. Each has its own use for `strip`:
//
// FACE   The weight of a smoothed edge, and 1 if that edge is a crack.
// SIDE   Pixels from its back edge, its width in pixels, and metres along it and down it.
// RIM    Hairs in from the edge, hairs to a pixel, how open its crack is, and its kind: 1 if it is
//        broken, and -1 on the picture's own outline.
// BITE   The same. It takes chips out of a rough edge.
// CRUSH  The offset from the strike in radii, how far it has grown, and a seed.
// BEND   Pixels to what shows through.
//
// A level's square is taken for its light. That is near enough to sRGB, and costs far less.

uniform sampler2D grain;
uniform sampler2D behind;
uniform vec2 view_size;
uniform bool smooth_edges;
uniform vec3 eye;
uniform vec3 glow_colour;
uniform float crack_width;

// Of the material.
uniform float gloss;
uniform float ruggedness;
uniform float fibrous;
uniform float glassy;
uniform vec4 inside;  // The colour of a broken face, and how much it hides the picture's.

in vec2 point;  // In the image.
in vec3 place;
in vec3 normal;
noperspective in vec4 strip;
noperspective in float opacity;
flat in vec3 tangent;  // A face's x axis, a side's depth, or a rim's outward direction.
flat in vec3 scales;   // The mipmap level, metres to a pixel of the image, and a rim's hairs.
flat in vec4 tint;
flat in vec4 finish;  // Solidity, shine, clarity and shade.
// Cracks, bevel, glow, and how much a face only adds light, or a rim lies along the piece's length.
// For a side: 1 if it is broken, how much it
// lies along the piece's length, glow, and 1 if it is seen through the piece.
flat in vec4 marks;

layout(location = 0) out vec4 colour;
layout(location = 1) out vec4 glare;

// picture.glsl and light.glsl describe these.
vec4 picture_at(vec2 point, vec4 axes, float level);
float picture_cover(vec2 point, vec4 axes);
float feather_cover(float alpha);
float lamp_reach(vec3 place);
float lamp_strength(vec3 place);
vec3 diffuse_light(vec3 normal, float reach, float solidity);
vec3 surroundings(vec3 way, float softness, float reach);
float fresnel(float facing, float head_on);
float edge_glint(vec3 along, vec3 outward, vec3 sight, float reach);

float greatest(vec3 v) {
    return max(v.r, max(v.g, v.b));
}

// Each channel is from -1 to 1: the slope in two, the height, and a smoother noise.
vec4 grain_at(vec2 at) {
    return texture(grain, at) * 2.0 - 1.0;
}

vec3 albedo_of(vec4 texel) {
    vec3 levels = mix(texel.rgb / max(texel.a, 1e-4), tint.rgb, tint.a);
    return levels * levels;
}

// How much of the lamp falls on a place.
float lamp_at(vec3 at) {
    return mix(1.0, lamp_reach(at), finish.w) * mix(1.0, lamp_strength(at), finish.x);
}

// No real thing is as white as a picture can be, and a rough one hides some of itself from the light.
vec3 dulled(vec3 albedo) {
    return albedo * (1.0 - finish.x * greatest(albedo) * (0.17 + 0.42 * ruggedness * ruggedness * (1.0 - fibrous)));
}

vec3 reflection(vec3 facing, vec3 sight, float polish, float reach) {
    float softness = 0.035 + 1.1 * (1.0 - polish) * (1.0 - polish);
    float share = fresnel(dot(facing, sight) + 0.5 * (1.0 - polish), mix(0.04, 0.075, finish.z));
    return share * (0.2 + 0.8 * polish) * surroundings(reflect(-sight, facing), softness, reach);
}

// Premultiplied. `body` is the light of what `hides` the background, and `shine` lies over that.
vec4 exposed(vec3 body, float hides, vec3 shine, out vec3 excess) {
    // Levels add where light should, which would make a faint reflection a veil.
    shine *= (shine + 1e-6) / (shine + 1e-6 + 0.11 * (1.0 - hides));
    vec3 light = body * hides * hides + shine;
    excess = max(light - 1.2, 0.0) / 3.0;
    light += 0.3 * max(greatest(light) - 1.0, 0.0);
    vec3 over = max(light - 0.75, 0.0) * 4.0;
    vec3 rolled = min(light, 0.75) + 0.27 * over / (1.0 + over);
    vec3 levels = sqrt(min(mix(light, rolled, finish.x), 1.0));
    return vec4(levels, max(hides, greatest(levels)));
}

void put(vec4 paint, vec3 excess, float cover, float shape) {
    colour = paint * cover * opacity;
    glare = vec4(min(excess, 1.0) * cover, shape) * opacity;
}

vec4 over(vec4 top, vec4 under) {
    return top + under * (1.0 - top.a);
}

#if defined(FACE)
void main() {
    vec4 axes = vec4(dFdx(point), dFdy(point));
    vec4 texel = picture_at(point, axes, scales.x);
    float cover = texel.a * strip.x * picture_cover(point, axes) * mix(1.0, feather_cover(texel.a), strip.y);
    float matt = (1.0 - gloss) * (1.0 - gloss);
    float rough = ruggedness * matt * (1.0 - 0.6 * fibrous) * finish.x;
    vec4 noise = grain_at(point * scales.y * 0.62);
    vec2 slope = noise.xy * (0.5 * rough) + noise.w * vec2(0.022, 0.015) * finish.y;
    vec3 facing = normalize(normal + tangent * slope.x + cross(tangent, normal) * slope.y);
    vec3 sight = normalize(eye - place);
    float reach = lamp_at(place);
    vec3 body = dulled(albedo_of(texel)) * (1.0 + rough * (0.42 * noise.z + 0.1 * noise.w));
    float glancing = fresnel(dot(facing, sight), 0.0);
    float clear = step(0.999, finish.z);
    body = mix(body * mix(diffuse_light(facing, reach, finish.x), vec3(2.0), min(1.2 * finish.z, 1.0)), 0.12 * inside.rgb, clear);
    float hides = mix(1.0 - finish.z, 1.0, 0.7 * glancing) + clear * (0.025 + 0.07 * finish.x);
    vec3 excess;
    vec4 paint = exposed(body, min(hides, 1.0), finish.y * reflection(facing, sight, max(gloss, clear), reach), excess);
    paint.a *= 1.0 - marks.w;
    put(paint, excess, cover, cover);
}

#elif defined(SIDE)
void main() {
    vec4 texel = picture_at(point, vec4(1.0, 0.0, 0.0, 1.0), scales.x);
    float broken = marks.x;
    float rough = ruggedness * mix(0.45 * (1.0 - gloss), 1.0, broken);
    // Wood shows long fibres along its grain, and their torn ends across it.
    vec2 fibres = mix(vec2(4.5, 0.5), vec2(0.14, 4.0), smoothstep(0.6, 0.9, marks.y));
    vec2 stretch = mix(mix(vec2(1.0), fibres, fibrous), vec2(0.8, 0.22), glassy * (1.0 - ruggedness));
    vec4 fine = grain_at(strip.zw * stretch * 0.9);
    vec4 coarse = grain_at(strip.zw * stretch * 0.23 + 0.4);
    float eaten = rough * broken * clamp(0.2 + 0.3 * coarse.z + 0.22 * fine.w + 0.1 * fine.z, 0.0, 0.6);
    float edge = clamp(strip.x - eaten * strip.y + 1.0, 0.0, 1.0);
    float cover = min(1.0, 1.6 * texel.a) * (smooth_edges ? edge : step(0.999, edge));

    vec3 outward = normalize(normal);
    vec2 slope = rough * (0.7 * fine.xy + 0.95 * coarse.xy + 0.5 * vec2(fine.w, -coarse.z))
                 + glassy * broken * vec2(0.3 * fine.w, 0.5 * coarse.z);
    vec3 facing = normalize(outward + cross(outward, tangent) * slope.x + tangent * slope.y);
    vec3 sight = normalize(eye - place);
    float reach = lamp_at(place + outward * 0.04);
    float down = 1.0 - strip.x / max(strip.y, 1e-3);
    // A glaze or a coat of paint goes a little way down.
    float bare = inside.a * mix(max(0.25, glassy), smoothstep(0.002, 0.008, strip.w + 0.004 * fine.z), broken);
    vec3 body = dulled(mix(albedo_of(texel), inside.rgb, max(bare, step(0.999, finish.z))));
    body *= max(1.0 + rough * ((0.6 + 0.7 * fibrous) * fine.z + 0.35 * coarse.z), 0.15);
    vec3 matt = body * diffuse_light(facing, reach, 1.0) * (1.0 - 0.3 * down);

    // Light that has entered glass is trapped in it, and comes out at its edges in streaks.
    vec3 trapped = surroundings(reflect(vec3(-sight.xy, sight.z), facing), 0.3, 1.0);
    float streak = smoothstep(-0.25, 0.6, fine.w + 0.5 * fine.z + 0.5 * sin(9.0 * dot(outward, sight) + 4.0 * down));
    vec3 through = body * (0.035 + streak * streak * (0.32 + 0.3 * trapped.g) + 0.7 * ruggedness);
    vec3 shine = finish.y * reflection(facing, sight, mix(gloss * (1.0 - 0.8 * broken), 0.85, glassy), reach);
    // It cools from its ridges inward, and leaves embers.
    float hot = broken * max(1.5 * marks.z - 0.45 - 0.5 * fine.z - 0.35 * coarse.z, 0.0) * min(8.0 * marks.z, 1.0);
    vec3 heat = glow_colour * hot * hot * 5.0;
    matt *= 1.0 - 0.75 * broken * min(2.0 * marks.z, 1.0);
    vec3 excess;
    vec4 paint = exposed(mix(matt, through, glassy), 1.0 - 0.2 * glassy, shine + heat, excess);
    put(paint, excess, cover * (1.0 - 0.55 * marks.w), cover);
}

#elif defined(RIM) || defined(BITE)
// From 0 to 1: how deeply a rough edge has chipped there. Wood tears across its grain in fibres.
float chipping(vec4 noise) {
    float lumps = smoothstep(-0.25, 0.7, noise.z + 0.45 * noise.w + 0.3 * noise.x);
    float fibres = clamp(0.4 + 1.1 * noise.x + 0.5 * noise.z, 0.0, 1.0);
    return mix(lumps, mix(fibres, 0.45 * lumps, smoothstep(0.85, 0.98, marks.w)), fibrous);
}
#endif

#if defined(BITE)
void main() {
    float depth = 0.62 * scales.z * marks.y * chipping(grain_at(point * scales.y * 0.8));
    colour = vec4(clamp((depth - strip.x) / strip.y, 0.0, 1.0) * min(2.0 * depth, 1.0));
    glare = colour;
}

#elif defined(RIM)
// The share of the pixel that is within that many hairs of a line.
float line(float offset, float half_width) {
    return clamp((half_width - offset) / strip.y + 0.5, 0.0, 1.0)
           - clamp((-half_width - offset) / strip.y + 0.5, 0.0, 1.0);
}

void main() {
    vec4 axes = vec4(dFdx(point), dFdy(point));
    vec4 texel = picture_at(point, axes, scales.x);
    vec3 albedo = dulled(albedo_of(texel));
    vec4 noise = grain_at(point * scales.y * 0.8);
    vec3 sight = normalize(eye - place);
    vec3 along = cross(normal, tangent);
    float reach = lamp_at(place);
    float broken = max(strip.w, 0.0);
    float rough = ruggedness * broken;
    float clear = step(0.999, finish.z);
    float open = clamp(strip.z, 0.0, 1.0);
    float glint = edge_glint(along, tangent, sight, reach) * smoothstep(-0.55, 0.5, noise.w + broken * noise.z);

    // The bevel. Where a rough edge has chipped, it is wider and shows the inside.
    float chip = rough * chipping(noise);
    float bevel_width = min(0.9 + 0.45 * noise.w * broken + 13.0 * rough * chip, scales.z);
    vec3 facing = normalize(normal + tangent * (0.8 + rough * noise.x) + along * rough * 1.3 * noise.y);
    vec3 bared = mix(albedo, dulled(inside.rgb), max(clear, inside.a * broken * clamp(0.3 + 4.0 * chip, 0.0, 1.0)));
    bared *= 1.0 + 0.5 * rough * noise.z;
    vec3 body = bared * mix(diffuse_light(facing, reach, 1.0), vec3(0.12 + 0.2 * noise.z + ruggedness), glassy);
    float sparkle = gloss * gloss * (5.0 * glint + glassy * 0.4 * smoothstep(-0.1, 0.7, noise.w + 0.6 * tangent.y));
    vec3 excess;
    vec4 bevel = exposed(max(body, 0.0), 1.0 - 0.35 * glassy, vec3(sparkle * finish.y), excess);
    float on_bevel = marks.y * clamp((bevel_width - max(strip.x, 0.0)) / strip.y + 0.75, 0.0, 1.0);
    on_bevel = strip.x < 0.0 ? marks.y : on_bevel;
    excess *= on_bevel;

    // A crack in glass is a small mirror. It is bright or dark by its angle, and changes along its length.
    float offset = strip.x + rough * crack_width * (1.0 - finish.x) * dot(noise.zw, tangent.xy) * 1.1;
    float width = crack_width * sqrt(open) * (0.62 + 0.42 * noise.w + 0.4 * rough * (0.6 + noise.z));
    float catches = max(edge_glint(along, tangent, sight, 1.0), edge_glint(along, -tangent, sight, 1.0));
    float flicker = (noise.x * along.x + noise.y * along.y) * sign(along.x + 0.3 * along.y);
    float mirror = smoothstep(-0.45, 0.75, 0.9 * noise.w + 0.55 * noise.z + 0.7 * flicker + 0.85 * catches + 0.3 * along.x * along.y);
    float hair = line(abs(offset), width * mix(1.0, 0.55 + 0.75 * mirror * mirror, glassy));
    vec4 crack = mix(vec4(0.1 * sqrt(albedo), 0.9),
                     mix(vec4(0.03, 0.06, 0.055, 0.66), vec4(0.86, 0.89, 0.9, 0.9), mirror), glassy) * hair;
    // Beside it, glass has the faint ribbon of its depth, and all else has chipped lips.
    float ribbon = line(abs(offset), width * (1.6 + 3.4 * max(noise.z - noise.w + flicker, 0.0)));
    float lip = line(abs(offset), width * (1.5 + 3.5 * chip)) * clamp(0.2 + 3.0 * chip, 0.0, 0.8);
    vec3 lip_colour = mix(albedo, inside.rgb, inside.a) * diffuse_light(facing, 1.0, 1.0) + 0.12 * max(tangent.y + 0.3, 0.0);
    crack = over(crack, mix(vec4(sqrt(min(lip_colour, 1.0)), 1.0) * lip, vec4(0.13, 0.165, 0.16, 0.27) * ribbon, glassy));
    crack *= marks.x;
    excess += marks.x * glassy * hair * catches * mirror * mirror * 0.9;

    float heat = marks.z * (1.0 - 0.85 * marks.y * (1.0 - marks.x)) * clamp(0.75 + 0.9 * noise.w + 0.4 * noise.z, 0.1, 1.3);
    float halo = max(1.0 - abs(offset) / (7.0 * crack_width * sqrt(open) + 1e-4), 0.0);
    float core = heat * line(abs(offset), width * 1.25);
    vec3 hot = sqrt(min(glow_colour * 2.4 + 0.2 * greatest(glow_colour), 1.0));
    crack = over(vec4(hot, 1.0) * min(core * 1.4, 1.0), over(vec4(glow_colour * 0.8, 1.0) * min(0.9 * heat * halo * halo, 1.0), crack));
    excess += glow_colour * (core + 0.35 * heat * halo * halo);

    // Two halves of a crack share the pixels on its line. A piece on its own has a smoothed edge.
    float inward = strip.x / strip.y;
    float cover = smooth_edges ? clamp(inward + mix(0.5, 1.0, marks.y) + 9.0 * max(-strip.w, 0.0), 0.0, 1.0) : 1.0;
    cover *= texel.a;
    vec4 paint = over(crack, bevel * on_bevel);
    put(paint, excess, cover, cover * paint.a);
}

#elif defined(CRUSH)
// Powder at the strike, and around it fine cracks, both along the radii and across them.
void main() {
    vec4 texel = picture_at(point, vec4(1.0, 0.0, 0.0, 1.0), scales.x);
    float radius = length(strip.xy) / strip.z;
    vec2 way = strip.xy / max(length(strip.xy), 1e-4);
    vec4 rays = textureLod(grain, way * 0.3 + radius * 0.025 + strip.w, 0.0) * 2.0 - 1.0;
    vec4 flakes = grain_at(strip.xy * 0.17 + way * 0.05 + strip.w);
    float out_by = radius / (0.7 + 0.3 * rays.w + 0.3 * rays.z);
    float powder = 1.0 - smoothstep(0.12, 0.36, out_by + 0.16 * flakes.z + 0.2 * flakes.x);
    float spokes = smoothstep(0.2, 0.5, abs(rays.x) + 0.25 * flakes.y + 0.25 - 0.55 * out_by);
    float rings = smoothstep(0.82, 1.0, sin(46.0 * radius + 9.0 * rays.y + 7.0 * rays.w)) * smoothstep(0.0, 0.3, flakes.x + 0.5 - out_by);
    float fine = max(spokes, rings) * clamp(1.05 - out_by, 0.0, 1.0);
    float cover = texel.a * min(0.92 * powder + (0.12 + 0.8 * glassy) * fine, 0.95) * (1.0 - smoothstep(0.85, 1.0, radius));
    vec3 facing = normalize(normal + vec3(1.3 * flakes.xy - 0.5 * way * powder, 0.0));
    vec3 crushed = mix(mix(albedo_of(texel), inside.rgb, inside.a) * 0.85 + 0.12, vec3(0.86, 0.92, 0.91), glassy);
    vec3 excess;
    vec4 paint = exposed(crushed * (diffuse_light(facing, 1.0, 1.0) * (1.0 - 0.3 * glassy) + 0.3 * glassy)
                             * (0.9 + 0.7 * flakes.z) * smoothstep(-0.75, -0.35, flakes.y),
                         1.0, vec3(0.0), excess);
    put(paint, excess, cover, cover);
}

#elif defined(BEND)
void main() {
    vec4 axes = vec4(dFdx(point), dFdy(point));
    float cover = picture_at(point, axes, scales.x).a * picture_cover(point, axes);
    put(textureLod(behind, (gl_FragCoord.xy + strip.xy) / view_size, 0.0), vec3(0.0), cover, 0.0);
}
#endif
