#version 330 core

uniform vec2 view_size;  // Pixels, as is the next.
uniform vec2 sheet_size;

layout(location = 0) in vec4 position_and_place;  // On the target, and on the sheet.
layout(location = 1) in vec4 card_box;
layout(location = 2) in vec2 corner_shift;  // Pixels: the trail of a blur, or the bend of glass.
layout(location = 3) in vec3 radii_and_taps;  // Or for glass, what it mirrors.

out vec2 place;
out vec2 shifted;
flat out vec4 box;
flat out vec3 mirror;
flat out vec4 blur;

void main() {
    place = position_and_place.zw / sheet_size;
    box = (card_box + vec4(0.5, 0.5, -0.5, -0.5)) / sheet_size.xyxy;
#ifdef BLUR
    shifted = corner_shift / sheet_size;
#else
    shifted = (position_and_place.xy + corner_shift) / view_size;
#endif
    blur = vec4(radii_and_taps.xy / sheet_size, abs(radii_and_taps.z), step(radii_and_taps.z, 0.0));
    mirror = radii_and_taps;
    gl_Position = vec4(position_and_place.xy / view_size * 2.0 - 1.0, 0.0, 1.0);
}
