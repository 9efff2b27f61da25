#pragma once

#include <memory>
#include <vector>

#include "fracture/crumble_mesh.hpp"
#include "sim/stage.hpp"

namespace shatterbox {

/// What crumbling tells a work meter that it pays for.
constexpr std::string_view kCrumbling = "crumbling and burning";

/// `point` is in the piece's image, and `settings` are as they hold for its object.
CrumbleMesh plan_crumble(const Piece& piece, Vec2 point, const Settings& settings,
                         WorkMeter meter = {});

/// The crumbling of one piece, and of the parts that fall off it.
class CrumbleFront {
public:
    /// `point` is in the piece's image, and `id` tags the pieces that this front eats into.
    CrumbleFront(int id, const Piece& piece, Vec2 point, const Settings& settings, WorkMeter meter);

    [[nodiscard]] int id() const { return id_; }
    [[nodiscard]] const CrumbleMesh& mesh() const { return *mesh_; }
    [[nodiscard]] bool finished() const { return next_ == mesh_->count(); }
    [[nodiscard]] int remaining() const { return mesh_->count() - next_; }

    /// The id of the piece that the triangle is in, or 0 once it has left.
    [[nodiscard]] int holder(int triangle) const { return holders_[triangle]; }

    /// Sends up to `count` triangles off as fragments, and returns how many that was. Those of a
    /// piece that has been broken or removed are passed over.
    int advance(Stage& stage, int count, const Settings& settings);

private:
    void launch(Stage& stage, const Piece& piece, int triangle, const Settings& settings) const;
    void rebuild(Stage& stage, int piece_id, std::span<const int> departed,
                 const Settings& settings);
    [[nodiscard]] std::vector<std::vector<int>> severed_parts(int piece_id,
                                                              std::span<const int> departed) const;
    [[nodiscard]] DrawMesh draw_mesh_of(int holder) const;

    int id_;
    int object_;
    std::shared_ptr<const CrumbleMesh> mesh_;
    Vec2 point_;
    std::vector<int> holders_;
    int next_ = 0;
};

}  // namespace shatterbox
