#version 330 core
// A picture stretched over the target. With SMEAR defined it is blurred along one axis, and with
// SHRINK it is the mean of four places. With HALO it is joined by a wider one, as the bloom.

uniform sampler2D image;  // Premultiplied.
uniform sampler2D glares;

in vec2 place;
flat in vec2 stride;
out vec4 colour;

vec4 at(vec2 steps) {
    return textureLod(image, place + stride * steps, 0.0);
}

void main() {
#if defined(SMEAR)
    colour = 0.24 * at(vec2(0.0)) + 0.23 * (at(vec2(-1.4)) + at(vec2(1.4)))
             + 0.15 * (at(vec2(-3.1)) + at(vec2(3.1)));
#elif defined(SHRINK)
    colour = (at(vec2(-1.0)) + at(vec2(1.0)) + at(vec2(-1.0, 1.0)) + at(vec2(1.0, -1.0))) / 4.0;
#elif defined(HALO)
    vec3 halo = 0.7 * at(vec2(0.0)).rgb + 2.0 * textureLod(glares, place, 0.0).rgb;
    halo = max(halo / (1.0 + halo) - 2.5 / 255.0, 0.0);
    colour = vec4(halo, max(halo.r, max(halo.g, halo.b)));
#endif
}
