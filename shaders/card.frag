#version 330 core
// Lays a card from the sheet into the frame, and with GLARE defined, its glare too. With BLUR it
// blurs one on the sheet, and with BEND it shifts what is behind a card of glass.

uniform sampler2D image;   // Premultiplied.
uniform sampler2D glares;  // The light beyond white. Its alpha is the shape, however clear that is.
uniform sampler2D behind;

in vec2 place;
in vec2 shifted;  // The trail of a blur, or the place that shows through glass.
flat in vec4 box;
flat in vec3 mirror;  // Which part of the scene glass mirrors, and how strongly.
flat in vec4 blur;  // The radii of the lens's disc, the samples, and 1 if the disc outdoes the trail.

layout(location = 0) out vec4 colour;
layout(location = 1) out vec4 glare;

float greatest(vec3 v) {
    return max(v.r, max(v.g, v.b));
}

vec2 on_card(vec2 at) {
    return clamp(at, box.xy, box.zw);
}

void main() {
#if defined(BLUR)
    // Each sample is a golden angle further round the disc. They go evenly through the larger of the
    // two blurs, and leap about in the other.
    const mat2 TURN = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
    float share = 1.0 / blur.z;
    vec2 way = vec2(1.0, 0.0);
    colour = vec4(0.0);
    glare = vec4(0.0);
    for (float tap = 0.5; tap < blur.z; tap += 1.0) {
        vec2 steps = vec2(tap * share, fract(tap * 0.7548777));
        steps = mix(steps, steps.yx, blur.w);
        vec2 at = on_card(place - shifted * steps.x + way * blur.xy * sqrt(steps.y));
        way = TURN * way;
        colour += textureLod(image, at, 0.0);
        glare += textureLod(glares, at, 0.0);
    }
    colour *= share;
    glare *= share;
    // A highlight is far brighter than white, so it is still bright when it has been spread.
    colour.rgb += min(1.6 * glare.rgb, 1.0) * (1.0 - colour.rgb);
    colour.a = max(colour.a, min(colour.a + 1.6 * greatest(glare.rgb), greatest(colour.rgb)));
#elif defined(BEND)
    // Beyond the frame, it takes the frame's mirror image.
    vec4 through = textureLod(behind, 1.0 - abs(1.0 - abs(shifted)), 0.0);
    // A tilted shard also mirrors its surroundings, for which another part of the scene stands in.
    vec4 mirrored = textureLod(behind, abs(fract(vec2(-0.8, 0.8) * shifted + mirror.xy) * 2.0 - 1.0), 0.0);
    colour = mix(through, mirrored, mirror.z) * textureLod(glares, on_card(place), 0.0).a;
#else
    colour = textureLod(image, on_card(place), 0.0);
#ifdef GLARE
    glare = vec4(textureLod(glares, on_card(place), 0.0).rgb, colour.a);
#endif
#endif
}
