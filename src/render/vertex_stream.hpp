#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

#include "render/gl.hpp"

namespace shatterbox {

/// Triangles that share their vertices.
template <class Vertex>
struct Triangles {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;

    [[nodiscard]] bool empty() const { return indices.empty(); }
    [[nodiscard]] std::uint32_t next() const { return static_cast<std::uint32_t>(vertices.size()); }
    void clear() {
        vertices.clear();
        indices.clear();
    }
    /// Makes a convex polygon of the last so many vertices.
    void close(std::uint32_t corners) {
        const std::uint32_t first = next() - corners;
        for (std::uint32_t i = 2; i < corners; ++i) {
            indices.push_back(first);
            indices.push_back(first + i - 1);
            indices.push_back(first + i);
        }
    }
};

/// Sends triangles of one kind of vertex to the program in use.
class VertexStream {
public:
    /// In a layout, four bytes that are read as shares from 0 to 1.
    static constexpr int kFourBytes = 0;

    /// `layout` has the number of floats in each attribute. They lie side by side in the vertex.
    VertexStream(std::initializer_list<int> layout);

    /// With `planes`, the vertex shader clips against that many.
    template <class Vertex>
    void draw(const Triangles<Vertex>& triangles, int planes = 0) {
        draw(std::as_bytes(std::span(triangles.vertices)), triangles.indices, planes);
    }
    /// How many times it has drawn since it was last asked.
    int take_calls() { return std::exchange(calls_, 0); }

private:
    void draw(std::span<const std::byte> vertices, std::span<const std::uint32_t> indices,
              int planes);

    GlName layout_ = make_vertex_array();
    GlName vertices_ = make_buffer();
    GlName indices_ = make_buffer();
    int calls_ = 0;
};

}  // namespace shatterbox
