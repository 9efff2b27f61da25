#version 330 core
// Finds where each pixel's ray meets the room, and has the room paint that place. The floor is
// y = 0, the back wall z = -depth, the side walls x = 0 and x = arena.x, and play is in z = 0.

uniform vec2 arena;  // Metres.
uniform float pixels_per_metre;
uniform float aperture;  // Metres of blur for each metre off the plane.
uniform bool designed;  // Otherwise flat, with only the floor and the walls marked.
uniform vec3 eye;       // Metres.
uniform float depth;    // Metres.

in vec2 world;
out vec4 colour;

// room_common.glsl describes these.
float room_unit();
float room_hash(vec2 cell);
float room_step(float past, float blur);
vec3 room_wall(vec3 at, vec2 place, vec2 blur, float side);
vec3 room_floor(vec3 at, vec2 blur, vec3 mirrored);

void main() {
    float unit = room_unit();
    float pixel = 1.0 / (pixels_per_metre * unit);
    vec3 from = (eye - vec3(arena.x / 2.0, 0.0, 0.0)) / unit;
    vec3 ray = (vec3(world, 0.0) - eye) / unit;
    float half_width = arena.x / 2.0 / unit;

    // Distances are in lengths of the ray, so the plane of play is at 1.
    float to_back = 1.0 + depth / eye.z;
    float across = max(abs(ray.x), 1e-4);
    float to_side = (half_width - from.x * sign(ray.x)) / across;
    float to_wall = min(to_back, to_side);
    bool on_side = to_wall < to_back;
    float soft = 2.0 * aperture * from.z;  // For each length of the ray off the plane.
    float side = room_step(across * (1.0 - to_side / to_back), pixel + soft * (1.0 - 1.0 / to_back));
    vec3 on_wall = from + ray * to_wall;
    vec2 wall_blur = vec2(pixel * to_wall + soft * abs(to_wall - 1.0));
    if (on_side) wall_blur *= vec2(from.z, length(ray.xy)) / across;

    // A ray that meets the floor first is painted as if it met it no farther than the wall's foot.
    float down = max(-ray.y, from.y / to_wall);
    float to_floor = from.y / down;
    vec3 on_floor = (from + ray * to_floor) * vec3(1.0, 0.0, 1.0);
    vec2 floor_blur = (pixel * to_floor + soft * abs(to_floor - 1.0))
                      * vec2(length(vec2(ray.x, down)), from.z) / down;
    float floor_cover = room_step(-on_wall.y, wall_blur.y);

    if (!designed) {
        vec3 wall = mix(vec3(0.11, 0.13, 0.20), vec3(0.08, 0.095, 0.15), side);
        colour = vec4(mix(wall, vec3(0.05, 0.06, 0.10), floor_cover), 1.0);
        return;
    }

    // Carried on below the floor, the ray meets the wall's mirror image. So one call paints either
    // the wall or its reflection, which blurs with distance from the wall's foot.
    wall_blur += 0.12 * max(-on_wall.y, 0.0);
    on_wall.y = abs(on_wall.y);
    vec3 wall = room_wall(on_wall, on_side ? on_wall.zy : on_wall.xy, wall_blur, side);
    vec3 paint = mix(wall, room_floor(on_floor, floor_blur, wall), floor_cover);

    // Noise of one level hides the bands in dark gradients.
    colour = vec4(paint + room_hash(floor(gl_FragCoord.xy)) / 255.0, 1.0);
}
