// A sandstone terrace at dusk: a parapet, far hills, and a low sun on the left.

const vec3 ROOM_SUN = vec3(1.00, 0.74, 0.42);
const vec3 ROOM_SKYLIGHT = vec3(0.54, 0.51, 0.70);
const vec3 ROOM_SANDSTONE = vec3(0.52, 0.46, 0.39);
const float ROOM_PARAPET = 1.7;  // Its height.

// The view through a place on the plane of the back wall. The hills are drawn well below eye level,
// which leaves plain sky behind the play.
vec3 room_sky(vec2 place, float blur) {
    vec3 size = room_size();
    float height = (place.y - 2.6) / (size.y - 1.5);
    vec3 sky = mix(vec3(0.66, 0.44, 0.37), vec3(0.44, 0.31, 0.43), smoothstep(-0.1, 0.42, height));
    sky = mix(sky, vec3(0.20, 0.19, 0.36), smoothstep(0.1, 1.0, height));
    sky = mix(sky, vec3(0.07, 0.08, 0.18), smoothstep(0.7, 2.2, height));
    float glow = room_glow(vec2(place.x / size.x + 0.52, height) * vec2(2.4, 3.6));
    sky += vec3(0.24, 0.19, 0.03) * glow;

    // Thin cloud lies near the horizon, and the first stars are out overhead.
    vec2 wind = vec2(place.x, place.y - 0.04 * place.x);
    float wisps = room_noise(wind, vec2(4.5, 0.42), vec2(blur))
                  + 0.4 * room_noise(wind, vec2(1.7, 0.11), vec2(blur));
    float low = room_glow(vec2(height * 4.5 - 1.2));
    sky += vec3(0.10, 0.05, 0.02) * (0.6 + glow) * low * smoothstep(0.0, 0.6, wisps);
    vec2 cell = floor(place / 0.9);
    float luck = room_hash(cell);
    vec2 star = (cell + 0.15 + 0.7 * fract(luck * vec2(37.0, 91.0))) * 0.9;
    float spark = max(1.0 - distance(place, star) / (0.012 + blur), 0.0) / (1.0 + 60.0 * blur);
    sky += 1.5 * max(luck - 0.1, 0.0) * spark * smoothstep(0.55, 1.1, height);

    // Each range is nearer, lower and less hazy than the last, with mist in its valleys.
    for (int range = 0; range < 3; ++range) {
        float nearness = float(range);
        float x = place.x * (0.42 + 0.05 * nearness) + 2.3 * nearness + 1.0;
        float ridge = 3.45 - 0.5 * nearness + 0.30 * sin(x + 0.7 * sin(1.7 * x + nearness))
                      + 0.09 * sin(3.3 * x + nearness) + 0.025 * sin(8.7 * x + sin(5.0 * x));
        vec3 hill = mix(vec3(0.40, 0.30, 0.42), vec3(0.20, 0.18, 0.31), nearness / 2.0);
        hill += ROOM_SUN * 0.13 * glow;
        hill += vec3(0.09, 0.05, 0.03) * smoothstep(0.0, 0.9, ridge - place.y);
        sky = mix(sky, hill, room_step(ridge - place.y, blur));
    }
    return sky;
}

// Dims the stone far from the play.
vec3 room_dusk(vec3 at) {
    return mix(vec3(0.36, 0.37, 0.50), vec3(1.0), room_reach(at));
}

vec3 room_wall(vec3 at, vec2 place, vec2 blur, float side) {
    vec3 size = room_size();
    vec3 ray = room_ray(at);
    bool on_side = side > 0.5;
    float top = on_side ? size.y + 0.3 : ROOM_PARAPET;
    Block block = room_blocks(place, vec2(1.25, 0.62), 0.5, 0.025, 0.06, blur);
    float grit = room_noise(place, vec2(0.14, 0.05), blur);
    float ashlar = 1.0 + 0.13 * block.tone - 0.28 * block.joint + dot(block.edge, vec2(-0.1, 0.12));

    // The parapet is carved with a row of small blind arches.
    vec2 in_bay = vec2(room_repeat(place.x, room_bay(0.8)), place.y - 0.92);
    float sunk = room_step(-room_arch(in_bay, 0.25), blur.x) * room_step(place.y - 0.36, blur.y);
    float sunlit = room_step(-room_arch(in_bay + vec2(-0.13, 0.05), 0.25), blur.x + 0.04);
    float carved = 1.0 - sunk * (0.24 - 0.13 * sunlit) * max(1.0 - 3.0 * blur.x, 0.0)
                   + 0.25 * room_moulding(place.y - 0.31, 0.1, blur.y);
    float shade = mix(mix(carved, ashlar, side), 1.1, room_step(place.y - top + 0.3, blur.y));
    shade += 0.05 * grit + 0.3 * room_moulding(place.y - top + 0.15, 0.3, blur.y)
             + 0.2 * (1.0 - side) * room_step(place.y - top + 0.13, blur.y);
    float post = 1.2 + 0.05 * grit - 0.25 * room_line(room_repeat(at.y, 1.24), 0.025, blur.y);
    vec3 stone = room_post(ROOM_SANDSTONE * shade, ROOM_SANDSTONE * post, at, blur, side);

    // The left wall is in shade, and its shadow falls across the parapet.
    float clear = smoothstep(-0.7, 0.7, at.x + size.x * 0.34 + 1.5 * at.y);
    float sun = mix(0.34 * clear, step(0.0, at.x) * (0.3 + 0.22 * at.y / top), side);
    vec3 wall = stone * (ROOM_SKYLIGHT + ROOM_SUN * sun) * room_dusk(at);
    wall *= room_occlusion(at + vec3(0.0, 0.0, side * at.y));  // No corner above the parapet.

    // A ray that clears a side wall carries on to the plane of the back wall.
    float farther = (size.z + at.z - ray.z) / max(-ray.z, 1e-3);
    vec3 sky = room_sky(at.xy + ray.xy * (farther - 1.0), blur.y * farther);
    float under_side = room_step(size.y + 0.3 - at.y, blur.y);
    return mix(sky, wall, max(room_step(ROOM_PARAPET - at.y, blur.y), side * under_side));
}

vec3 room_floor(vec3 at, vec2 blur, vec3 mirrored) {
    Block slab = room_blocks(at.zx, vec2(1.35, 1.25), 0.5, 0.035, 0.05, blur.yx);
    float grit = room_noise(at.xz, vec2(0.3, 0.2), blur);
    vec3 stone = ROOM_SANDSTONE * (1.0 + 0.16 * slab.tone - 0.35 * slab.joint - 0.15 * slab.edge.y);
    stone = room_lane(stone, ROOM_SANDSTONE * 1.26, at.z, blur.y) * (1.0 + 0.06 * grit);
    vec3 size = room_size();
    float clear = smoothstep(-0.7, 0.7, at.x + size.x * 0.34 + 0.6 * (at.z + size.z));
    stone *= (ROOM_SKYLIGHT + 0.40 * ROOM_SUN * clear) * room_occlusion(at);
    return stone * room_dusk(at) + 0.06 * mirrored;
}
