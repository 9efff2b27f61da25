#pragma once

#include <array>
#include <memory>
#include <vector>

#include "play/session.hpp"
#include "render/effects.hpp"

namespace shatterbox {

/// What was seen during one tick, kept small: poses are floats, and what did not change is shared
/// with the snapshot before.
class TickSnapshot {
public:
    /// `actions` counts those of the script that have been played.
    TickSnapshot(const Session& session, const Effects& effects, const TickSnapshot* previous,
                 std::size_t actions = 0);

    [[nodiscard]] int tick() const { return tick_; }
    [[nodiscard]] std::size_t actions() const { return actions_; }
    /// At `progress` from the tick before (0) to this one (1).
    [[nodiscard]] Frame frame(double progress = 1) const;
    [[nodiscard]] const Effects& effects() const { return *effects_; }
    /// Roughly, of what it does not share.
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    /// All of a piece that stays as it is while it flies.
    struct Actor {
        Frame::PieceIdentity identity;
        bool is_dust = false;
        std::optional<int> release_tick{};
        bool operator==(const Actor&) const = default;
    };
    struct Pose {
        glm::vec3 x_axis{};
        glm::vec3 y_axis{};
        glm::vec3 centre{};
        glm::vec3 drift{};
        glm::vec3 turn{};
        float opacity = 1;
        bool operator==(const Pose&) const = default;
    };
    struct Grain {
        Frame::FragmentPatch patch;
        std::array<glm::vec2, 4> places{};  ///< Its axes, and its centre before and now.
    };
    using Poses = std::shared_ptr<const std::vector<Pose>>;

    static std::vector<Actor> cast_of(const Frame& frame);
    static std::vector<Pose> poses_of(const Frame& frame);
    void keep_grains(const Frame& before, const Frame& now);
    /// `value`, or the same one that is kept already.
    template <class Item>
    std::shared_ptr<const std::vector<Item>> share(
        std::vector<Item> value, const std::shared_ptr<const std::vector<Item>>& kept);

    int tick_;
    std::size_t actions_;
    std::size_t bytes_ = sizeof(TickSnapshot);
    Frame setting_;  ///< With no pieces, dust or fragments.
    std::shared_ptr<const std::vector<Actor>> cast_;
    Poses before_;
    Poses now_;
    std::vector<Grain> grains_;
    std::shared_ptr<const Effects> effects_;
};

}  // namespace shatterbox
