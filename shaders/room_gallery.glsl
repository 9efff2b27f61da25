// A navy gallery: arched niches lit from above left, over a floor of polished stone. It has no
// grain, so that recordings of it compress well.

const vec3 ROOM_TO_LAMP = vec3(-0.40, 0.65, 0.65);
const vec3 ROOM_DARK = vec3(0.028, 0.034, 0.064);

// The wall's paint under the lamp.
vec3 room_paint(vec3 at) {
    float light = room_glow((at.xy / room_size().xy - vec2(-0.06, 0.52)) * vec2(1.8, 1.3));
    return mix(vec3(0.074, 0.090, 0.155), vec3(0.205, 0.248, 0.390), light) * room_occlusion(at);
}

vec3 room_wall(vec3 at, vec2 place, vec2 blur, float side) {
    vec3 size = room_size();
    bool on_side = side > 0.5;
    float soft = max(blur.x, blur.y);
    float bay = on_side ? size.z : room_bay(3.4);
    float radius = bay * (on_side ? 0.24 : 0.36);
    float recess = on_side ? 0.12 : 0.42;
    float spring = size.y * 0.92 - 1.15;  // The height at which the arches start to curve.
    vec2 in_bay = vec2(room_repeat(place.x - (on_side ? bay / 2.0 : 0.0), bay), place.y - spring);

    // The opening, and the same outline as the eye and the lamp find it from the back of the niche.
    vec2 behind = in_bay + recess * room_slope(room_ray(at), side);
    float from_niche = room_arch(in_bay, radius);
    float from_back = room_arch(behind, radius);
    float from_lit = room_arch(behind + recess * room_slope(ROOM_TO_LAMP, 0.0), radius);
    float wash = room_glow(vec2(behind.x / radius * 0.8, (behind.y + 0.8) / 3.0));
    float back = 0.68 + (0.13 + 0.22 * wash) * room_step(-from_lit, soft + 0.22);
    float facing = dot(vec2(in_bay.x, max(in_bay.y, 0.0)) / radius, -ROOM_TO_LAMP.xy);
    float niche = mix(back, 0.92 + 0.5 * facing, room_step(from_back, soft));

    // A moulded band runs round each arch, and a toothed cornice marks the top of the arena.
    float cornice = place.y - size.y - 0.25;
    float teeth = room_line(room_repeat(place.x, 0.28), 0.11, blur.x) * max(1.0 - 5.0 * soft, 0.0);
    float face = 1.0 + 0.08 * room_line(from_niche - 0.09, 0.18, soft)
                 + 0.22 * room_line(from_niche - 0.015, 0.03, soft)
                 + 0.18 * room_moulding(0.09 - from_niche, 0.18, soft)
                 + 0.28 * room_moulding(in_bay.y + 0.1, 0.16, blur.y)
                 + 0.30 * room_moulding(cornice - 0.2, 0.16, blur.y)
                 + (0.12 - 0.34 * teeth) * room_line(cornice, 0.2, blur.y)
                 + 0.25 * room_moulding(cornice + 0.15, 0.08, blur.y);
    float skirting = 1.15 + 0.3 * room_moulding(place.y - 0.34, 0.12, blur.y);
    float shade = mix(niche, face, room_step(from_niche, soft));
    shade = mix(shade, skirting, room_step(0.4 - place.y, blur.y));

    vec3 paint = room_paint(at) * (1.0 + side * (0.12 * sign(at.x) - 0.06));
    vec3 wall = room_post(paint * shade, paint * 1.25 + 0.03, at, blur, side);
    return mix(ROOM_DARK, wall, room_reach(at));
}

vec3 room_floor(vec3 at, vec2 blur, vec3 mirrored) {
    vec2 turned = vec2(at.x + at.z, at.x - at.z) * 0.7071;
    vec2 shape = vec2(room_bay(3.4) * 0.3536);  // Two diagonals to a bay.
    Block slab = room_blocks(turned, shape, 0.0, 0.025, 0.02, vec2(0.7 * length(blur)));
    float pool = room_glow(vec2(at.x / room_size().x * 2.8 + 0.1, (at.z + 0.3) / 1.7));
    vec3 stone = mix(vec3(0.006, 0.008, 0.020), vec3(0.100, 0.120, 0.185), pool);
    stone *= (1.0 + 0.4 * slab.tone + 0.6 * slab.joint) * room_occlusion(at);
    vec3 inlay = mix(vec3(0.09, 0.105, 0.165), vec3(0.21, 0.245, 0.36), pool) + 0.3 * mirrored;
    return mix(ROOM_DARK, room_lane(stone + 0.5 * mirrored, inlay, at.z, blur.y), room_reach(at));
}
