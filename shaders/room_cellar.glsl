// An ice house: a stone vault, frost, wet flagstones, and a shaft of light from the upper right.

const vec3 ROOM_DAYLIGHT = vec3(0.78, 0.94, 1.00);
const vec3 ROOM_DARK = vec3(0.022, 0.042, 0.054);
const vec3 ROOM_FROST = vec3(0.44, 0.55, 0.575);

// How bright the shaft is along the line of sight through a point.
float room_shaft(vec3 at) {
    vec3 size = room_size();
    vec3 ray = room_ray(at);
    vec2 seen = (at.xy + ray.xy * (at.z + 1.0) / max(-ray.z, 1e-3)) / size.xy;
    float fall = max(1.7 - seen.y, 0.3);  // From the opening, in heights of the arena.
    float across = (seen.x - 0.56) / fall + 0.34;
    float streaks = 0.11 * sin(170.0 * across + 2.0 * sin(61.0 * across));
    float beam = (1.0 - smoothstep(0.04, 0.085, abs(across))) * (0.8 + streaks);
    float halo = 0.3 * room_glow(vec2(across * 5.0));
    return (beam + halo) / fall * smoothstep(-0.04, 0.12, seen.y) * smoothstep(0.3, 0.7, fall);
}

vec3 room_lit(vec3 stone, vec3 at) {
    float glow = room_glow((at.xy / room_size().xy - vec2(0.08, 0.42)) * vec2(2.1, 1.6));
    vec3 lit = stone * (vec3(0.38, 0.45, 0.53) + 0.58 * ROOM_DAYLIGHT * glow) * room_occlusion(at);
    float mist = 0.04 * glow / (1.0 + at.y * at.y);
    lit += (0.13 + 0.12 * stone) * ROOM_DAYLIGHT * room_shaft(at) + ROOM_DAYLIGHT * mist;
    return mix(ROOM_DARK, lit, room_reach(at));
}

vec3 room_wall(vec3 at, vec2 place, vec2 blur, float side) {
    const float RING = 0.8;    // The width of the stones round the arch.
    const float RECESS = 2.0;  // The depth of the vault.
    const float PLINTH = 0.6;  // The height of the lowest course, which runs unbroken.
    float bay = room_bay(14.0);
    float radius = min(bay / 2.0 - 1.5, 6.5);
    vec2 in_bay = vec2(room_repeat(at.x, bay), at.y - (room_size().y * 0.97 - radius));
    vec2 shift = RECESS * room_slope(room_ray(at), 0.0);
    float from_arch = side > 0.5 || at.y < PLINTH ? 9.0 : room_arch(in_bay, radius);
    float from_back = room_arch(in_bay + shift, radius);
    float inside = room_step(-from_arch, blur.y);
    float soffit = inside * room_step(from_back, blur.y);  // The underside of the vault.

    // Stones follow the curve in the ring and the soffit, and lie in level courses elsewhere.
    float into = clamp(-from_arch / max(from_back - from_arch, 1e-4), 0.0, 1.0);
    vec2 curve = in_bay + shift * into;
    float along = curve.y > 0.0 ? atan(curve.y, abs(curve.x) + 1e-5) * radius : curve.y;
    bool curved = from_arch < RING && (from_arch > 0.0 || from_back > 0.0);
    vec2 level = from_arch < 0.0 ? place + shift : place;
    float rough = room_noise(level, vec2(0.33, 0.26), blur);
    float grit = room_noise(level, vec2(0.07), blur);
    float wedge = radius * 1.5708 / (floor(radius * 2.5) + 0.5);  // Leaves a keystone on top.
    vec2 coursed = curved ? vec2(max(from_arch, 0.0) + RING / 2.0, along) : level;
    vec2 shape = curved ? vec2(2.0 * RING, wedge) : vec2(1.3, PLINTH);
    Block block = room_blocks(coursed + 0.02 * rough + 0.012 * grit, shape, curved ? 0.0 : 0.42,
                              0.03, 0.11, blur);

    float shade = 1.0 + 0.17 * block.tone + 0.10 * rough + 0.07 * grit - 0.3 * block.joint;
    shade += dot(block.edge, vec2(0.10, 0.16));
    shade *= 1.0 + 0.16 * room_line(from_arch - RING / 2.0, RING, blur.y)
             - 0.35 * room_line(from_arch - RING, 0.05, blur.y)
             + 0.25 * room_line(from_arch - 0.02, 0.04, blur.y);
    float sunlit = room_step(-room_arch(in_bay + shift + vec2(0.7, 0.8), radius), 0.9);
    float far_wall = (0.66 + 0.26 * sunlit) * (1.0 - 0.25 * smoothstep(-0.7, 0.0, from_back));
    float vault = mix(far_wall, (0.84 - 0.22 * curve.x / radius) * (1.0 - 0.3 * into), soffit);
    shade *= mix(1.0, vault, inside) * (1.0 - side * (0.1 + 0.1 * sign(at.x)));

    // Damp runs down the stone and turns it green, and frost climbs it from the floor.
    float damp = room_noise(level, vec2(0.9, 3.5), blur);
    vec3 wall = (vec3(0.265, 0.355, 0.355) - vec3(0.035, 0.02, 0.04) * damp) * shade;
    float cold = 1.5 - 0.8 * at.y - damp + 0.5 * (rough + grit + block.edge.y);
    wall = mix(wall, ROOM_FROST, 0.5 * smoothstep(0.0, 1.8, cold));
    wall *= 1.0 + 0.3 * room_line(at.y - PLINTH, 0.05, blur.y);
    float post = 0.95 + 0.1 * rough - 0.3 * room_line(room_repeat(at.y, 1.2), 0.03, blur.y);
    return room_lit(room_post(wall, ROOM_FROST * post, at, blur, side), at);
}

vec3 room_floor(vec3 at, vec2 blur, vec3 mirrored) {
    float damp = room_noise(at.xz, vec2(1.5, 0.9), blur);
    float grit = room_noise(at.xz, vec2(0.16), blur);
    Block flag = room_blocks(at.zx + 0.02 * grit, vec2(1.5, 1.3), 0.42, 0.04, 0.1, blur.yx);
    float wet = smoothstep(-0.15, 0.15, damp + 0.2 * grit) * (1.0 - flag.joint);
    vec3 stone = vec3(0.20, 0.27, 0.29) * (1.0 + 0.25 * flag.tone + 0.1 * grit - 0.45 * flag.joint);
    stone = room_lane(stone * (1.0 - 0.45 * wet), ROOM_FROST * (0.8 + 0.12 * grit), at.z, blur.y);
    float pool = room_glow(vec2(at.x / room_size().x * 7.0 + 0.1, (at.z + 1.0) / 1.2));
    return room_lit(stone * (1.0 + 0.9 * pool), at) + (0.05 + 0.3 * wet) * mirrored;
}
