#version 330 core

uniform sampler2D image;  // Premultiplied.
uniform vec2 image_size;
uniform bool pixel_art;

flat in vec4 axes;
flat in vec2 origin;
flat in vec4 piece_tint;
flat in vec4 piece_finish;

out vec4 colour;

// Plain mipmapping is soft; this leans toward the sharper level.
const float kSharpness = -0.6;

// Moves the point to the middle of its texel, except within the anti-aliased line between two. That
// line has no width while the picture is upright, and one screen pixel once it is tilted.
vec2 crisp(vec2 point) {
    float texels_per_pixel = length(axes.xy);
    float tilt = min(abs(axes.x), abs(axes.y)) / texels_per_pixel;
    float width = texels_per_pixel > 1.0 ? 1.0 : texels_per_pixel * clamp(8.0 * tilt, 1e-4, 1.0);
    vec2 seam = floor(point + 0.5);
    return seam + clamp((point - seam) / width, -0.5, 0.5);
}

// A broad band of light and a thin one, which slide across the piece as it turns.
float glint(vec2 point) {
    float across = fract(dot(point, vec2(0.8, 0.6)) / (image_size.x + image_size.y) * 1.6 + piece_finish.w);
    return 0.6 * smoothstep(0.11, 0.03, abs(across - 0.42)) + smoothstep(0.022, 0.012, abs(across - 0.57));
}

void main() {
    // Worked out from the screen position and not interpolated, so that it comes out the same bit
    // for bit however the piece is cut into triangles.
    vec2 point = origin + gl_FragCoord.x * axes.xy + gl_FragCoord.y * axes.zw;
    // The texture is smaller than a picture that is beyond the GPU's limit.
    float level = log2(length(axes.xy) * float(textureSize(image, 0).x) / image_size.x) + kSharpness;
    vec4 texel = textureLod(image, (pixel_art ? crisp(point) : point) / image_size, level);
    vec3 paint = mix(texel.rgb, piece_tint.rgb * texel.a, piece_tint.a);
    paint = mix(paint, vec3(texel.a), 0.3 * piece_finish.z * glint(point));
    colour = vec4(paint, texel.a * (1.0 - piece_finish.y)) * piece_finish.x;
}
