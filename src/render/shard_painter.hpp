#pragma once

#include "render/appearance.hpp"
#include "render/feather.hpp"
#include "render/shard_batch.hpp"

namespace shatterbox {

/// Where a piece is painted.
struct Easel {
    Destination destination = Destination::Plane;
    Affine from_frame{};  ///< From the pixels of the frame to those of the target.
    double opacity = 1;
    bool is_fine = true;  ///< Otherwise it is a speck, which needs no rims and no smoothing.
};

/// Makes the triangles of one piece: its sides, its face, and the cracks and bevels on that.
class ShardPainter {
public:
    ShardPainter(ShardBatch& batch, const Frame& frame, const Viewpoint& viewpoint,
                 const DrawOptions& options, const Appearance& shown, const Easel& easel);

    /// Those that are broken, those that are not, or with nothing, all.
    void paint_sides(std::optional<bool> broken = std::nullopt);
    void paint_face();
    /// The face's shape, for glass in the plane to shift what is behind it.
    void paint_bend();
    void paint_marks();

private:
    /// How open a crack is at the two ends of an edge. It is closed at 0, and at its full width
    /// at 1.
    using Opening = std::array<double, 2>;

    struct Side {
        /// On the face at the edge's start and end, and then behind it at its end and start.
        std::array<ShardVertex, 4> corners{};
        std::array<bool, 2> is_end{};  ///< No side that is drawn with it goes on from there.
    };

    [[nodiscard]] ShardVertex vertex_at(Vec2 point) const;
    [[nodiscard]] SeenEdge see(const Edge& edge) const {
        return {edge.from, edge.to, to_target_, area_};
    }
    [[nodiscard]] Vec3 outward_of(const Edge& edge) const;
    [[nodiscard]] Triangles<ShardVertex>& triangles(Part part) const {
        return batch_->triangles(easel_.destination, shown_->piece->object, part);
    }

    // In side_painter.cpp.
    [[nodiscard]] bool has_side(const Edge& edge) const;
    void paint_cracks_down(const Edge& edge, const std::array<ShardVertex, 4>& side);
    [[nodiscard]] Side side_of(std::uint32_t index, bool is_near) const;
    void feather_ends(const Side& side, Vec2 along);
    void paint_side(std::uint32_t index, bool is_near);

    // In crack_painter.cpp.
    [[nodiscard]] Opening opening_of(const Edge& edge) const;
    void paint_rim(std::span<const Edge> edges, std::uint32_t index, Opening opening, double bevel);
    void paint_crack(const Crack& crack);
    void paint_crush(const Dent& dent, double start);

    ShardBatch* batch_;
    const Frame* frame_;
    const Viewpoint* viewpoint_;
    const DrawOptions* options_;
    const Appearance* shown_;
    Easel easel_;
    Projective to_target_;
    double area_ = 0;  ///< As a SeenEdge takes it.
    ShardVertex common_;
};

/// For a fragment of a crumble, which is never lit.
void paint_fragment(ShardBatch& batch, const Frame::Fragment& fragment, const Projective& to_frame,
                    const Easel& easel);

}  // namespace shatterbox
