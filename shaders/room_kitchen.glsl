// A kitchen by day: glazed tiles under sage plaster, a chequered floor, and sun from the left.

const vec3 ROOM_TO_SUN = vec3(-0.70, 0.42, 0.58);
const vec3 ROOM_OAK = vec3(0.585, 0.555, 0.48);
const vec3 ROOM_DARK = vec3(0.105, 0.135, 0.135);

// How much sun comes through two windows, which are laid out where they fall on the back wall.
float room_sun(vec3 at, float blur) {
    vec3 size = room_size();
    vec2 spot = at.xy - ROOM_TO_SUN.xy * (at.z + size.z) / ROOM_TO_SUN.z;
    spot.y += 0.5 * spot.x - 0.6 * size.y + 2.35;
    spot /= vec2(max(size.x / 16.0, 0.7), sqrt(size.y / 9.0));
    float soft = blur + 0.17 + 0.012 * clamp(spot.x, -6.0, 9.0);  // Softer far from the glass.
    vec2 in_window = vec2(abs(spot.x + 0.2) - 3.1, spot.y);
    float opening = room_line(in_window.x, 4.9, 1.5 * soft) * room_line(in_window.y, 6.0, soft);
    float bars = room_line(in_window.x, 0.2, 1.5 * soft);
    float rails = room_line(abs(in_window.y) - 1.0, 0.12, soft);

    // A tree outside dapples the top of each window.
    float leaves = room_noise(spot + 0.5 * spot.yx, vec2(0.62, 0.45), vec2(blur))
                   + 0.6 * room_noise(spot - 0.6 * spot.yx, vec2(0.3, 0.22), vec2(blur));
    float shade = smoothstep(0.0, 0.6, leaves + 0.3 * spot.y + 0.07 * in_window.x - 0.4);
    return opening * (1.0 - bars) * (1.0 - rails) * (1.0 - 0.6 * shade);
}

vec3 room_light(vec3 at, float sun) {
    float day = room_glow((at.xy / room_size().xy - vec2(-0.12, 0.45)) * vec2(1.5, 1.2));
    vec3 ambient = mix(vec3(0.74, 0.80, 0.87), vec3(1.05, 1.04, 1.02), day);
    return ambient * room_occlusion(at) + vec3(0.28, 0.19, 0.14) * sun;
}

vec3 room_wall(vec3 at, vec2 place, vec2 blur, float side) {
    const float TILED = 3.2;  // The height of the tiles, without their border.
    Block tile = room_blocks(place, vec2(0.533), 0.0, 0.026, 0.05, blur);
    float cloud = room_noise(place + 9.0 * tile.tone * step(place.y, TILED), vec2(0.7, 0.5), blur);
    float sun = room_sun(at, blur.y) * (1.0 - side * step(at.x, 0.0));

    vec3 glaze = vec3(0.305, 0.430, 0.415) + vec3(0.035, 0.040, 0.025) * tile.tone;
    glaze *= 1.0 + 0.09 * cloud + dot(tile.edge, vec2(-0.12, 0.16)) * (1.0 + sun);
    glaze = mix(glaze, vec3(0.45, 0.51, 0.48), 0.8 * tile.joint);

    // A row of diamonds finishes the tiles, and the skirting has the same darker glaze.
    vec2 in_border = vec2(room_repeat(place.x, 0.4), place.y - TILED - 0.2);
    float diamond = room_step(0.13 - abs(in_border.x) - abs(in_border.y), blur.x + blur.y);
    diamond *= max(1.0 - 5.0 * blur.x, 0.0);
    vec3 border = mix(vec3(0.295, 0.405, 0.405), vec3(0.40, 0.48, 0.45), diamond);
    glaze = mix(glaze, border, room_step(place.y - TILED, blur.y));
    glaze = mix(glaze, vec3(0.275, 0.38, 0.38), room_step(0.533 - place.y, blur.y));

    float trowel = room_noise(place, vec2(0.07), blur);
    vec3 plaster = vec3(0.490, 0.540, 0.490) * (1.0 + 0.025 * cloud + 0.015 * trowel);
    vec3 wall = mix(glaze, plaster, room_step(place.y - TILED - 0.48, blur.y));
    wall *= 1.0 + 0.3 * room_moulding(place.y - TILED - 0.44, 0.08, blur.y)
            + 0.2 * room_moulding(place.y - room_size().y - 0.2, 0.22, blur.y)
            + 0.3 * room_line(place.y - 0.52, 0.03, blur.y);
    wall *= 1.0 + side * (0.11 * sign(at.x) - 0.07);
    wall = room_post(wall, ROOM_OAK, at, blur, side);
    return mix(ROOM_DARK, wall * room_light(at, sun), room_reach(at));
}

vec3 room_floor(vec3 at, vec2 blur, vec3 mirrored) {
    // Squares set diagonally. Each wave crosses 0 at a joint.
    vec2 turned = vec2(at.x + at.z, at.x - at.z) / 1.6;
    vec2 wave = abs(fract(turned / 2.0 + 0.25) - 0.5) * 2.0 - 0.5;
    vec2 square = clamp(wave * 3.2 / length(blur), -1.0, 1.0) * max(1.0 - blur.y, 0.0);
    vec3 tiles = vec3(0.42, 0.445, 0.41) + vec3(0.055, 0.04, 0.028) * square.x * square.y;
    tiles = room_lane(tiles, ROOM_OAK, at.z, blur.y);
    tiles *= room_light(at, 1.2 * room_sun(at, blur.y));
    return mix(ROOM_DARK, 0.9 * tiles + 0.2 * mirrored, room_reach(at));
}
