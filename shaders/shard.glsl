// What the two shaders of a lit piece share. One macro chooses the kind of material: GLASS, GLAZED
// or MATT, and GLOW is defined if cracks glow. Another chooses the part, and each part has its own
// use for `strip`:
//
// FACE   The weight of a smoothed edge, and 1 if that edge is a crack.
// SIDE   Pixels from its back edge, its width in pixels, and metres along it and down it.
// RIM    Hairs in from the edge, hairs to a pixel, how open its crack is, and its kind: 1 if it is
//        broken, and -1 on the picture's own outline.
// BITE   The same. It takes chips out of a rough edge.
// CRUSH  The offset from the strike in radii, how far it has grown, and a seed.
// BEND   Pixels to what shows through.
//
// A level's square is taken for its light. That is near enough to sRGB, and costs far less.
#include "picture.glsl"

uniform sampler2D lamp_depths;  // Nearness to the lamp and its square, each times the third: coverage.

PASSED vec4 point;  // In the image, and then in the grain.
noperspective PASSED vec4 strip;
noperspective PASSED float opacity;
PASSED_FLAT vec4 tint;
PASSED_FLAT vec4 finish;  // Solidity, how much white is dulled, 1 if it is clear, and the shade.
// Cracks, bevel, glow, and how much a face only adds light, or a rim lies along the piece's length.
// For a side: 1 if it is broken, how much it lies along that length, glow, and 1 if it is far.
PASSED_FLAT vec4 marks;
PASSED_FLAT vec4 inside;  // The colour of a broken face, and how much it hides the picture's.

PASSED vec4 key;   // The lamp's light on what faces it, and how squarely this does.
PASSED vec4 fill;  // All other light, and how much of the background it hides.
PASSED_FLAT vec4 relief;  // How `key.w` changes with each slope, the roughness, and 1 for fibres.

#if (defined(FACE) && !defined(GLASS)) || (defined(SIDE) && defined(MATT))
#define SHADED_BY_PIXEL
PASSED vec3 on_map;
#endif
#if defined(FACE) && !defined(MATT)
PASSED vec4 mirror;  // As in_surroundings gives it.
PASSED vec4 gleam;   // How much shows of the lamp, the windows and the rest, and how sharply.
#elif defined(SIDE) || defined(RIM)
PASSED vec3 gleam;  // Its shine, and two more figures for glass.
PASSED_FLAT vec4 heat;  // The colour of the glow. For a rim, then the size of its chips.
#endif
#if defined(RIM) || defined(BITE)
PASSED_FLAT vec4 rim;  // The outward direction in the plane, its reach in hairs, and the crack's width.
#endif

// The share of the lamp that other pieces leave to a place on its map.
float lamp_reach(vec3 at) {
    vec3 sums = textureLod(lamp_depths, at.xy, 0.0).rgb;
    vec2 depths = sums.xy / max(sums.z, 1e-4);
    float past = max(depths.x - at.z - 0.0015, 0.0);
    float spread = max(depths.y - depths.x * depths.x, 1.5e-6);
    float lit = max(spread / (spread + past * past) * 1.2 - 0.2, 0.0);
    lit = mix(1.0, lit, smoothstep(0.0, 0.65, sums.z));
    vec2 off_centre = abs(at.xy - 0.5);
    return min(lit + max(33.0 * max(off_centre.x, off_centre.y) - 15.5, 0.0), 1.0);
}
