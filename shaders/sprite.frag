#version 330 core
// All that is flat and unlit: a picture as it is, plain shapes, and haze.

uniform vec2 view_scale;  // Pixels of the view to one of the target.

flat in vec4 axes;
flat in vec2 origin;
flat in vec4 piece_tint;
flat in vec4 piece_finish;
flat in vec4 perspective;  // Pivot and slope.
flat in vec4 light_and_level;
in float weight;

layout(location = 0) out vec4 colour;
layout(location = 1) out vec4 glare;

// picture.glsl describes these.
vec4 picture_at(vec2 point, vec4 axes, float level);
float picture_cover(vec2 point, vec4 axes);
float feather_cover(float alpha);

void main() {
    // Worked out from the screen position and not interpolated, so that it comes out the same bit
    // for bit however the piece is cut into triangles.
    vec2 pixel = gl_FragCoord.xy * view_scale;
    vec2 point = origin + pixel.x * axes.xy + pixel.y * axes.zw;
    vec2 offset = point - perspective.xy;
    point = perspective.xy + offset / (1.0 - dot(perspective.zw, offset));
    vec4 texel = picture_at(point, axes, light_and_level.w);
    vec3 paint = mix(texel.rgb, piece_tint.rgb * texel.a, piece_tint.a);
    float cover = weight * picture_cover(point, axes) * mix(1.0, feather_cover(texel.a), piece_finish.z);
    colour = vec4(min(paint * light_and_level.rgb, texel.a), texel.a * (1.0 - piece_finish.y))
             * piece_finish.x * cover;
    glare = vec4(0.0, 0.0, 0.0, colour.a);
}
