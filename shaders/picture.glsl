// How a picture is read. Sprites and shards share it, so that a piece looks the same as either.
// Without a GPU, a uniform costs a pixel as much as six multiplications, so the vertex shader reads
// them all and passes on what follows from them.

uniform sampler2D image;  // Premultiplied.

PASSED_FLAT vec4 reading;  // One over the image's size, the mipmap level, and how crisp texels are.
PASSED_FLAT vec4 border;   // The image's size, and pixels of the target to one of the image.

#ifdef VERTEX
uniform vec2 image_size;
uniform bool pixel_art;
uniform bool hard_pixels;
uniform bool smooth_edges;
uniform bool one_level;  // It reads only the nearest mipmap level, which is twice as fast.

// The axes are the steps in the image for a pixel to the right, and for a pixel up.
void set_up_picture(vec4 axes) {
    // Plain mipmapping is soft; this leans toward the sharper level.
    const float SHARPNESS = -0.6;
    float longest = max(max(length(axes.xy), length(axes.zw)), 1e-6);
    // What is squashed would lose its detail the other way too, if the longer step set the level.
    float area = mix(abs(axes.x * axes.w - axes.y * axes.z), longest * longest, 0.1);
    // The texture is smaller than a picture that is beyond the GPU's limit.
    float level = log2(sqrt(area) * float(textureSize(image, 0).x) / image_size.x) + SHARPNESS;
    // Between two texels of pixel art is an anti-aliased line. It has no width while the picture is
    // upright, and one screen pixel once it is tilted.
    float tilt = min(abs(axes.x), abs(axes.y)) / longest;
    float line = pixel_art && longest <= 1.0 ? longest * clamp(8.0 * tilt, 1e-4, 1.0) : 1.0;
    reading = vec4(1.0 / image_size, one_level ? floor(level + 0.6) : level, 1.0 / line);
    reading.zw = hard_pixels ? vec2(0.0) : reading.zw;
    vec2 pixels = inversesqrt(axes.xy * axes.xy + axes.zw * axes.zw + 1e-12);
    border = vec4(image_size, smooth_edges ? pixels : vec2(0.0));
}
#else
vec4 picture_at(vec2 point) {
    vec2 seam = floor(point + 0.5);
    vec2 crisp = clamp((point - seam) * reading.w, -0.5, 0.5) + seam;
    return textureLod(image, (reading.w > 0.0 ? crisp : floor(point) + 0.5) * reading.xy, reading.z);
}

// The share of the pixel that is within the image's border.
float picture_cover(vec2 point) {
    vec2 cover = clamp(min(point, border.xy - point) * border.zw + 0.5, 0.0, 1.0);
    return border.z > 0.0 ? cover.x * cover.y : 1.0;
}

// A smoothed edge lies over the piece beside it. Where the picture is translucent that would show.
float feather_cover(float alpha) {
    return clamp(10.0 * alpha - 9.0, 0.0, 1.0);
}
#endif
