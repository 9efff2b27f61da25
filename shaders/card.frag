#version 330 core
// Lays a card from the sheet into the frame. With BLUR defined, it blurs one on the sheet. With
// BEND, it shifts what is behind a card of glass.

uniform sampler2D image;   // Premultiplied.
uniform sampler2D glares;  // The light beyond white. Its alpha is the shape, however clear that is.
uniform sampler2D behind;
uniform vec2 view_size;
uniform vec2 sheet_size;

in vec2 place;
in vec2 shift;  // Pixels: the trail of a blur, or the bend of glass.
flat in vec4 box;
flat in vec3 blur;  // The radii of the lens's disc, and the number of samples.

layout(location = 0) out vec4 colour;
layout(location = 1) out vec4 glare;

vec4 on_card(sampler2D sheet, vec2 at) {
    return textureLod(sheet, clamp(at, box.xy, box.zw), 0.0);
}

void main() {
#if defined(BLUR)
    // The samples go evenly along the trail, and each is a golden angle further round the disc.
    const mat2 TURN = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
    vec2 trail = shift / sheet_size / blur.z;
    vec2 radii = blur.xy / sheet_size;
    vec2 way = vec2(1.0, 0.0);
    colour = vec4(0.0);
    glare = vec4(0.0);
    for (float tap = 0.5; tap < blur.z; tap += 1.0) {
        vec2 at = place - trail * tap + way * radii * sqrt(fract(tap * 0.7548777));
        way = TURN * way;
        colour += on_card(image, at);
        glare += on_card(glares, at);
    }
    colour /= blur.z;
    glare /= blur.z;
    // A highlight is far brighter than white, so it is still bright when it has been spread.
    colour.rgb += 1.6 * glare.rgb * (1.0 - colour.rgb);
    colour.a = max(colour.a, min(colour.a + 1.6 * glare.g, max(colour.r, max(colour.g, colour.b))));
#elif defined(BEND)
    colour = textureLod(behind, (gl_FragCoord.xy + shift) / view_size, 0.0) * on_card(glares, place).a;
    glare = vec4(0.0);
#else
    colour = on_card(image, place);
    glare = vec4(on_card(glares, place).rgb, colour.a);
#endif
}
