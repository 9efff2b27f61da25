#version 330 core
// It is compiled a second time with GLASS defined, for the pictures that have clear shards.

uniform sampler2D image;   // Premultiplied, as is the next.
uniform sampler2D behind;  // The view without its glass.
uniform vec2 image_size;
uniform vec2 view_size;
uniform vec2 view_scale;  // Pixels of the view to one of the target.
uniform bool pixel_art;
uniform bool hard_pixels;

flat in vec4 axes;
flat in vec2 origin;
flat in vec4 piece_tint;
flat in vec4 piece_finish;
flat in vec4 perspective;  // Pivot and slope.
flat in vec2 bend;
flat in vec4 light_and_level;
in float streak;

out vec4 colour;

// Moves the point to the middle of its texel, except within the anti-aliased line between two. That
// line has no width while the picture is upright, and one screen pixel once it is tilted.
vec2 crisp(vec2 point) {
    float texels_per_pixel = max(length(axes.xy), 1e-6);
    float tilt = min(abs(axes.x), abs(axes.y)) / texels_per_pixel;
    float width = texels_per_pixel > 1.0 ? 1.0 : texels_per_pixel * clamp(8.0 * tilt, 1e-4, 1.0);
    vec2 seam = floor(point + 0.5);
    return seam + clamp((point - seam) / width, -0.5, 0.5);
}

// A lamp's reflection: a broad band and a thin one.
float flash() {
    float broad = max(1.0 - streak * streak, 0.0);
    return broad * broad + 0.6 * max(1.0 - 7.0 * abs(streak - 1.25), 0.0);
}

void main() {
    // Worked out from the screen position and not interpolated, so that it comes out the same bit
    // for bit however the piece is cut into triangles.
    vec2 pixel = gl_FragCoord.xy * view_scale;
    vec2 point = origin + pixel.x * axes.xy + pixel.y * axes.zw;
    vec2 offset = point - perspective.xy;
    point = perspective.xy + offset / (1.0 - dot(perspective.zw, offset));
    point = hard_pixels ? floor(point) + 0.5 : pixel_art ? crisp(point) : point;
    vec4 texel = textureLod(image, point / image_size, light_and_level.w);
    vec4 paint = vec4(mix(texel.rgb, piece_tint.rgb * texel.a, piece_tint.a), texel.a);
    paint.rgb = min(paint.rgb * light_and_level.rgb, paint.a);
#ifdef GLASS
    // The picture stains what shows through, and keeps more of its colour than it hides, as if lit
    // from within. A little passes unbent, which lets other glass show.
    float clarity = piece_finish.w;
    vec4 seen = textureLod(behind, (pixel + bend) / view_size, 0.0);
    paint.a *= mix(1.0, seen.a, clarity);
    vec3 stained = seen.rgb * (0.45 * texel.a + 0.9 * texel.rgb);
    paint.rgb = min(paint.rgb * (1.0 - 0.5 * clarity) + stained * clarity, paint.a);
    paint *= 1.0 - 0.15 * clarity;
#endif
    paint = mix(paint, vec4(texel.a), piece_finish.z * flash());
    colour = vec4(paint.rgb, paint.a * (1.0 - piece_finish.y)) * piece_finish.x;
}
