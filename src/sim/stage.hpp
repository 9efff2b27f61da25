#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "physics/world.hpp"
#include "sim/object.hpp"
#include "sim/piece.hpp"

namespace shatterbox {

/// A solid pixel of a piece.
struct Hit {
    std::size_t piece = 0;  ///< Index into the pieces; good until they next change.
    Pixel pixel{};
};

/// The arena and all that is in it. It keeps the pieces, their bodies and the count of their pixels
/// in step; the rules that change them live elsewhere.
class Stage {
public:
    Stage(Vec2 arena, const Settings& settings);

    [[nodiscard]] Vec2 arena() const { return arena_; }
    [[nodiscard]] int tick() const { return tick_; }
    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] std::span<const Object> objects() const { return objects_; }
    [[nodiscard]] const Object& object_of(const Placed& placed) const {
        return objects_[placed.object];
    }

    /// In drawing order, which is by object.
    [[nodiscard]] std::span<const Piece> pieces() const { return pieces_; }
    [[nodiscard]] std::vector<const Piece*> pieces_by_id() const;
    [[nodiscard]] std::span<const Dust> dust() const { return dust_; }

    /// Solid pixels that ever entered, and those that have left.
    [[nodiscard]] std::int64_t initial_area() const { return initial_area_; }
    [[nodiscard]] std::int64_t gone_area() const { return gone_area_; }

    /// Whether the picture may differ from the tick before.
    [[nodiscard]] bool in_motion() const;

    /// The topmost piece with a solid pixel at `point`, as drawn at `progress` through the tick.
    [[nodiscard]] std::optional<Hit> hit_test(Vec2 point, double progress = 1) const;

    void set_settings(const Settings& settings);
    void place(const SceneObject& definition);

    /// Gives the successors ids, bodies and the piece's place in the drawing order.
    void replace(std::size_t index, std::vector<Piece> successors);
    void add_dust(Dust dust);

    /// Fades out the smallest and oldest shards beyond `max_pieces`.
    void thin_out();

    void step();

private:
    void admit(Piece& piece);
    void remove_if(const std::function<bool(const Piece&)>& doomed);
    [[nodiscard]] bool has_left_arena(const Piece& piece) const;
    [[nodiscard]] Surface surface_of(const Piece& piece) const;
    void step_dust();

    Vec2 arena_;
    Settings settings_;
    World world_;
    BodyId walls_;
    std::vector<Object> objects_;
    std::vector<Piece> pieces_;
    std::vector<Dust> dust_;
    int tick_ = 0;
    int next_id_ = 1;
    std::int64_t initial_area_ = 0;
    std::int64_t gone_area_ = 0;
};

}  // namespace shatterbox
