// A workshop: old brick above painted boards, a plank floor, and an amber lamp at the upper right.

const vec3 ROOM_LAMP = vec3(1.00, 0.80, 0.50);
const vec3 ROOM_DARK = vec3(0.050, 0.036, 0.036);

// The lamp hangs out of sight, and its shade throws a curve of light on the back wall.
vec3 room_light(vec3 at) {
    vec3 size = room_size();
    vec3 lamp = vec3(0.30 * size.x, size.y + 0.9, -1.5);
    vec3 from_lamp = (at - lamp) / vec3(0.75 * size.x, size.y, 10.0);
    float aim = dot(from_lamp, vec3(-0.42, -0.90, -0.10)) / (length(from_lamp) + 1e-4);
    float beam = smoothstep(0.45, 0.85, aim) / (1.0 + 0.8 * dot(from_lamp, from_lamp));
    float spill = room_glow(from_lamp.xy * 1.8);
    return (vec3(0.47, 0.48, 0.56) + ROOM_LAMP * (0.85 * beam + 0.3 * spill)) * room_occlusion(at);
}

// Streaks that run along x. A different seed gives a different board.
float room_grain(vec2 place, float seed, vec2 blur) {
    place += seed * 37.0;
    float drift = room_noise(place, vec2(1.3, 0.25), blur);
    return 0.6 * drift + room_noise(place + vec2(0.0, 0.08 * drift), vec2(1.1, 0.035), blur);
}

vec3 room_wall(vec3 at, vec2 place, vec2 blur, float side) {
    const float RAIL = 2.1;  // The height of the boards.
    bool boarded = place.y < RAIL;
    vec2 shape = boarded ? vec2(0.42, RAIL) : vec2(0.74, 0.3);
    float grit = room_noise(place, vec2(0.09, 0.06), blur);
    float stain = room_noise(place, vec2(1.9, 1.3), blur);
    vec2 worn = boarded ? place : place + 0.016 * grit;
    Block block = room_blocks(worn, shape, 0.5, boarded ? 0.025 : 0.036, 0.035, blur);
    float relief = dot(block.edge, vec2(0.13, 0.18));

    // Some bricks have weathered grey.
    vec3 brick = vec3(0.345, 0.255, 0.225) + vec3(0.055, 0.036, 0.026) * block.tone;
    brick = mix(brick, vec3(0.255, 0.215, 0.20), block.joint);
    float weathered = smoothstep(0.0, 0.7, 0.7 * stain + 0.2 * grit - 0.8 * block.tone);
    brick = mix(brick, vec3(0.335, 0.295, 0.275), 0.55 * weathered);
    brick *= 1.0 + relief + 0.07 * grit + 0.10 * stain;

    // Shallow piers divide the brickwork into bays, and shade it to their left.
    float bay = 0.74 * floor(room_bay(7.0) / 0.74 + 1.5);  // Whole bricks, so joints line up.
    float pier = room_repeat(at.x - bay / 2.0, bay);
    float piers = 0.07 * room_line(pier, 0.74, blur.x) + 0.13 * room_line(pier - 0.34, 0.06, blur.x)
                  - 0.24 * room_step(-pier - 0.37, blur.x) * smoothstep(-0.9, -0.4, pier);
    brick *= 1.0 + piers * (1.0 - side);

    // Timber shares one look-up of grain: the beam's runs along the wall, and the rest upright.
    float beam = place.y - room_size().y - 0.5;
    bool on_post = room_from_lane(at.z) < 0.17;
    bool upright = boarded || on_post;
    float seed = boarded && !on_post ? block.tone : 0.0;
    float grain = room_grain(upright ? place.yx : place, seed, upright ? blur.yx : blur);
    vec3 timber = vec3(0.41, 0.33, 0.26) * (1.0 + 0.2 * grain);
    brick *= 1.0 - 0.35 * room_line(beam + 0.3, 0.3, blur.y + 0.25);
    brick = mix(brick, timber, room_line(beam, 0.6, blur.y));

    float trim = room_step(abs(place.y - 1.17) - 0.75, blur.y);  // The skirting and the rail.
    float planking = 1.0 + 0.10 * block.tone + 0.09 * grain + relief - 0.35 * block.joint;
    float boards = mix(planking, 1.03, trim) + 0.3 * room_line(place.y - 0.41, 0.03, blur.y)
                   + 0.35 * room_moulding(place.y - RAIL + 0.09, 0.18, blur.y);

    vec3 wall = mix(vec3(0.235, 0.285, 0.28) * boards, brick, room_step(place.y - RAIL, blur.y));
    wall = room_post(wall, timber, at, blur, side) * (1.0 - side * (0.08 + 0.12 * sign(at.x)));
    return mix(ROOM_DARK, wall * room_light(at), room_reach(at));
}

vec3 room_floor(vec3 at, vec2 blur, vec3 mirrored) {
    Block plank = room_blocks(at.zx, vec2(4.2, 0.56), 0.37, 0.028, 0.03, blur.yx);
    bool on_lane = room_from_lane(at.z) < 0.0;
    float grain = room_grain(on_lane ? at.xz : at.zx, on_lane ? 0.0 : plank.tone,
                             on_lane ? blur : blur.yx);
    vec3 wood = vec3(0.30, 0.235, 0.19) * (1.0 + 0.22 * plank.tone - 0.5 * plank.joint);
    wood = room_lane(wood, vec3(0.41, 0.325, 0.25), at.z, blur.y) * (1.0 + 0.2 * grain);
    float pool = room_glow(vec2(at.x / room_size().x * 3.5 - 0.3, at.z / 2.2));
    wood *= room_light(at) + 0.35 * ROOM_LAMP * pool;
    return mix(ROOM_DARK, wood + 0.15 * mirrored, room_reach(at));
}
