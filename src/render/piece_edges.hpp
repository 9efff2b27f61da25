#pragma once

#include <cstdint>
#include <unordered_map>

#include "frame/frame.hpp"

namespace shatterbox {

/// A straight stretch of a piece's visible outline, in the pixels of its image. The piece lies a
/// quarter turn from it, as `perpendicular` turns.
struct Edge {
    enum class Kind : std::uint8_t {
        Broken,
        Border,   ///< The image ends there.
        Outline,  ///< The picture turns clear there.
    };

    Vec2 from{};
    Vec2 to{};
    Kind kind = Kind::Broken;
    bool is_old = false;  ///< It showed before the break that made the piece.
    // The edges that it joins, or itself where it joins none.
    std::uint32_t before = 0;
    std::uint32_t after = 0;
    double along = 0;  ///< How far round the outline it starts, from no particular place.
};

/// What is worth working out only once for a piece that is drawn.
struct PieceEdges {
    std::vector<Edge> edges;
    Ring hull;     ///< Around all of it that shows.
    Vec2 major{};  ///< A unit vector along its length.
    double width = 0;
};

bool is_image_border(const Segment& edge, Vec2 size);

/// Joins each edge to those that share its ends.
void link_edges(std::span<Edge> edges);

/// Keeps the edges of the pieces of the last frame.
class EdgeCache {
public:
    /// Forgets what has not been asked for since the last call.
    void begin_frame();
    /// Outline edges are costly, and are there only if they have been asked for.
    const PieceEdges& edges_of(const Frame::Piece& piece, const Sprite& picture, bool outlines);

private:
    struct Entry {
        std::shared_ptr<const Shape> shape;  ///< So that no other shape takes its address.
        PieceEdges edges{};
        bool lacks_outlines = true;
        bool is_used = true;
    };

    std::unordered_map<const Shape*, Entry> entries_;
};

}  // namespace shatterbox
