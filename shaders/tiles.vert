#version 330 core
// Covers the target in tiles of two triangles, and leaves out those where the picture is empty.
// Without a GPU, looking costs far less than drawing.

uniform sampler2D image;
uniform vec2 tile_count;
uniform vec2 looks;  // Across a tile and up it. What is drawn this way is soft, so a few will do.

out vec2 place;  // From 0 to 1.

void main() {
    int index = gl_VertexID / 6;
    int corner = gl_VertexID % 6 % 3 + gl_VertexID % 6 / 3;
    vec2 tile = vec2(index % int(tile_count.x), index / int(tile_count.x));
    float most = 0.0;
    for (float y = 0.0; y <= looks.y; y += 1.0) {
        for (float x = 0.0; x <= looks.x; x += 1.0) {
            vec4 texel = textureLod(image, (tile + vec2(x, y) / looks) / tile_count, 0.0);
            most = max(most, max(texel.r, texel.a));
        }
    }
    place = (tile + vec2(corner & 1, corner >> 1) * step(0.5 / 255.0, most)) / tile_count;
    gl_Position = vec4(place * 2.0 - 1.0, 0.0, 1.0);
}
