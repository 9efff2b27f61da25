#version 330 core
// What the rooms share. The text of one room_NAME.glsl follows this, and defines:
//
//   vec3 room_wall(vec3 at, vec2 place, vec2 blur, float side)
//   vec3 room_floor(vec3 at, vec2 blur, vec3 mirrored)
//
// at        The point to paint, from the middle of the line that objects stand on.
// place     The same point on its wall: at.xy on the back wall, at.zy on a side wall.
// blur      The size of a pixel along each axis of place, or of at.xz on the floor.
// side      0 on the back wall and 1 on a side wall, with a one-pixel edge.
// mirrored  The colour of the wall that a polished floor would reflect.
//
// Lengths are in room units, ninths of the arena's shorter side, so that decoration scales with the
// arena. In a 16 x 9 m arena a unit is a metre.

uniform vec2 arena;   // Metres.
uniform vec3 eye;     // Metres.
uniform float depth;  // Metres.

// Metres in a room unit.
float room_unit() {
    return min(arena.x, arena.y) / 9.0;
}

// Width, height and depth.
vec3 room_size() {
    return vec3(arena, depth) / room_unit();
}

// From the eye to a point.
vec3 room_ray(vec3 at) {
    return at - (eye - vec3(arena.x / 2.0, 0.0, 0.0)) / room_unit();
}

// How far a line in this direction moves along a wall for each unit that it goes into it.
vec2 room_slope(vec3 direction, float side) {
    vec3 turned = side > 0.5 ? direction.zyx : direction;
    return turned.xy / max(abs(turned.z), 1e-3);
}

// -0.5 to 0.5, from whole numbers. Integer arithmetic gives the same on every GPU.
float room_hash(vec2 cell) {
    uvec2 whole = uvec2(ivec2(cell));
    uint bits = whole.x * 0x6C8E9CF5u + whole.y * 0x3D4B1A97u + 0x51A7E3C9u;
    bits = (bits ^ (bits >> 15)) * 0x9B53D2A5u;
    return float(int(bits >> 16)) / 65535.0 - 0.5;
}

// -0.5 to 0.5, with features of the given size. It fades to 0 as they shrink to a pixel.
float room_noise(vec2 place, vec2 size, vec2 blur) {
    vec2 cell = floor(place / size);
    vec2 ease = smoothstep(0.0, 1.0, place / size - cell);
    float low = mix(room_hash(cell), room_hash(cell + vec2(1.0, 0.0)), ease.x);
    float high = mix(room_hash(cell + vec2(0.0, 1.0)), room_hash(cell + 1.0), ease.x);
    return mix(low, high, ease.y) * max(1.0 - max(blur.x / size.x, blur.y / size.y), 0.0);
}

// The share of a pixel in which past is positive.
float room_step(float past, float blur) {
    return clamp(past / blur + 0.5, 0.0, 1.0);
}

// The share of a pixel that a line covers, so a line thinner than a pixel fades.
float room_line(float offset, float width, float blur) {
    return room_step(offset + width / 2.0, blur) - room_step(offset - width / 2.0, blur);
}

// The offset from the nearest multiple of period.
float room_repeat(float offset, float period) {
    return offset - period * floor(offset / period + 0.5);
}

// 1 at the centre, a half at an offset of length 1, and 0 far away.
float room_glow(vec2 offset) {
    float spread = 1.0 + 0.414 * dot(offset, offset);
    return 1.0 / (spread * spread);
}

// The width of bays near the wanted width. An odd number of them puts one in the middle.
float room_bay(float wanted) {
    return room_size().x / (2.0 * floor(room_size().x / wanted / 2.0) + 1.0);
}

// The distance outside a round-headed opening, from the centre of its curve.
float room_arch(vec2 offset, float radius) {
    return length(vec2(offset.x, max(offset.y, 0.0))) - radius;
}

// Brightness to add for a raised strip lit from the positive side: a lit edge and a soft shadow.
float room_moulding(float offset, float width, float blur) {
    return 0.6 * room_line(offset - width / 2.0 + 0.015, 0.03, blur)
           - room_line(offset + width / 2.0 + 0.03, 0.06, blur + 0.03);
}

struct Block {
    float tone;   // -0.5 to 0.5, different for each block.
    float joint;  // The share of the pixel that is mortar.
    vec2 edge;    // 1 on the right or top edge, -1 on the left or bottom edge, 0 on the face.
};

// Bricks, tiles, planks or slabs, in rows. Each row is shifted by stagger times a block's length.
Block room_blocks(vec2 place, vec2 size, float stagger, float joint, float bevel, vec2 blur) {
    place.x += floor(place.y / size.y) * stagger * size.x;
    vec2 cell = floor(place / size);
    vec2 offset = place - (cell + 0.5) * size;
    vec2 inside = size / 2.0 - abs(offset);
    vec2 mortar = clamp((joint / 2.0 - inside) / blur + 0.5, vec2(0.0), joint / blur);
    vec2 rim = clamp(1.0 - (inside - joint / 2.0) / (bevel + blur), 0.0, 1.0);
    float face = (1.0 - min(mortar.x, 1.0)) * (1.0 - min(mortar.y, 1.0));

    // Tone and edges go to 0 across the joint, and everything fades as blocks shrink to a pixel.
    vec2 clear = min(2.0 * inside / blur, 1.0);
    float seen = clamp(1.5 - 3.0 * max(blur.x / size.x, blur.y / size.y), 0.0, 1.0);
    float whole = clear.x * clear.y * face * seen;
    vec2 edge = sign(offset) * rim * rim * bevel / (bevel + blur);
    return Block(room_hash(cell) * whole, (1.0 - face) * seen, edge * whole);
}

// The distance outside the lane that objects stand in. It is 0.5 m deep in all but extreme arenas.
float room_from_lane(float z) {
    return abs(z) - clamp(0.25 / room_unit(), 0.15, 0.5);
}

// Lays the lane into the floor, between two dark joints.
vec3 room_lane(vec3 ground, vec3 board, float z, float blur) {
    float outside = room_from_lane(z);
    ground *= 1.0 - 0.35 * room_line(outside, 0.14, blur);
    board *= 1.0 + 0.18 * room_line(outside + 0.03, 0.06, blur);
    return mix(ground, board, room_step(-outside, blur));
}

// Carries the lane up a side wall as a post. Its face is where things hit, so its thickness is only
// painted: an edge turned to the viewer, and a soft shadow.
vec3 room_post(vec3 wall, vec3 post, vec3 at, vec2 blur, float side) {
    float foot = room_step(0.62 - at.y, blur.y);
    float outside = room_from_lane(at.z) - 0.04 * foot;
    float near_edge = 0.17 * step(0.0, at.z);
    float shadow = 0.32 * (1.0 - smoothstep(-0.1, 0.45, outside - near_edge));
    post *= mix(1.0, 0.74, room_step(outside, blur.x)) + 0.2 * room_line(outside, 0.04, blur.x);
    post *= 1.0 + 0.3 * room_moulding(at.y - 0.56, 0.12, blur.y);
    return mix(wall * (1.0 - shadow * side), post, side * room_step(near_edge - outside, blur.x));
}

// The share of ambient light that gets into the corners.
float room_occlusion(vec3 at) {
    vec3 size = room_size();
    vec3 gap = max(vec3(size.x / 2.0 - abs(at.x), at.y, at.z + size.z), 0.0);

    // A point lies on one plane, so of each pair of gaps the sum is the distance to their corner.
    vec3 corner = gap + gap.yzx;
    vec3 open = 1.0 - 0.26 / (1.0 + corner * (3.0 + 5.0 * corner));
    return open.x * open.y * open.z;
}

// 1 where play happens, falling away above the arena and toward the viewer.
float room_reach(vec3 at) {
    float above = max(at.y - 0.8 * room_size().y, 0.0) / 3.2;
    return room_glow(vec2(above, max(at.z, 0.0) / (0.44 * eye.z / room_unit())));
}
