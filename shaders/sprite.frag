#version 330 core
// All that is flat and unlit: a picture as it is, and plain shapes. With HAZE defined, particles.
#include "picture.glsl"

flat in vec4 axes;
flat in vec2 origin;
flat in vec4 perspective;  // Pivot and slope.
flat in vec4 piece_tint;
flat in vec4 piece_finish;
flat in vec3 piece_light;
in float weight;

layout(location = 0) out vec4 colour;
layout(location = 1) out vec4 glare;

void main() {
    // Worked out from the screen position and not interpolated, so that it comes out the same bit
    // for bit however the piece is cut into triangles.
    vec2 point = origin + gl_FragCoord.x * axes.xy + gl_FragCoord.y * axes.zw;
#ifdef HAZE
    vec4 texel = textureLod(image, point * reading.xy, reading.z);
    float cover = 1.0;
#else
    vec2 offset = point - perspective.xy;
    point = perspective.xy + offset / (1.0 - dot(perspective.zw, offset));
    vec4 texel = picture_at(point);
    float cover = weight * picture_cover(point) * mix(1.0, feather_cover(texel.a), piece_finish.z);
#endif
    vec3 paint = min(mix(texel.rgb, piece_tint.rgb * texel.a, piece_tint.a) * piece_light, texel.a);
    colour = vec4(paint, texel.a * (1.0 - piece_finish.y)) * (piece_finish.x * cover);
    glare = vec4(0.0, 0.0, 0.0, colour.a);
}
