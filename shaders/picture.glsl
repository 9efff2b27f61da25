#version 330 core
// How a picture is read. sprite.frag and shard.frag share it, so that a piece looks the same in both.

uniform sampler2D image;  // Premultiplied.
uniform vec2 image_size;
uniform bool pixel_art;
uniform bool hard_pixels;
uniform bool smooth_edges;

// Moves the point to the middle of its texel, except within the anti-aliased line between two. That
// line has no width while the picture is upright, and one screen pixel once it is tilted.
vec2 crisp(vec2 point, vec4 axes) {
    float texels_per_pixel = max(length(axes.xy), 1e-6);
    float tilt = min(abs(axes.x), abs(axes.y)) / texels_per_pixel;
    float width = texels_per_pixel > 1.0 ? 1.0 : texels_per_pixel * clamp(8.0 * tilt, 1e-4, 1.0);
    vec2 seam = floor(point + 0.5);
    return seam + clamp((point - seam) / width, -0.5, 0.5);
}

// The axes are the steps in the image for a pixel to the right, and for a pixel up.
vec4 picture_at(vec2 point, vec4 axes, float level) {
    point = hard_pixels ? floor(point) + 0.5 : pixel_art ? crisp(point, axes) : point;
    return textureLod(image, point / image_size, level);
}

// The share of the pixel that is within the image's border.
float picture_cover(vec2 point, vec4 axes) {
    vec2 pixel = sqrt(max(axes.xy * axes.xy + axes.zw * axes.zw, 1e-12));
    vec2 cover = clamp(min(point, image_size - point) / pixel + 0.5, 0.0, 1.0);
    return smooth_edges ? cover.x * cover.y : 1.0;
}

// A smoothed edge lies over the piece beside it. Where the picture is translucent that would show.
float feather_cover(float alpha) {
    return smoothstep(0.9, 1.0, alpha);
}
