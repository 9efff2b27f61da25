#version 330 core
// A picture stretched over the target, or with BLUR defined, smeared along one axis. With SAMPLES
// defined, a multisampled picture of the target's size is averaged and laid over it.

uniform sampler2D image;  // Premultiplied, as is the next.
uniform sampler2DMS samples;
uniform float image_opacity;
uniform vec2 blur_step;

in vec2 place;
out vec4 colour;

vec4 at(float steps) {
    return textureLod(image, place + blur_step * steps, 0.0);
}

vec4 sample_at(int index) {
    return texelFetch(samples, ivec2(gl_FragCoord.xy), index);
}

void main() {
#if defined(BLUR)
    colour = 0.24 * at(0.0) + 0.23 * (at(-1.4) + at(1.4)) + 0.15 * (at(-3.1) + at(3.1));
#elif defined(SAMPLES)
    vec4 over = (sample_at(0) + sample_at(1) + sample_at(2) + sample_at(3)) / 4.0;
    colour = over + (1.0 - over.a) * image_opacity * textureLod(image, place, 0.0);
#else
    colour = textureLod(image, place, 0.0);
#endif
}
