#pragma once

#include <vector>

#include "sim/crumble_front.hpp"

namespace shatterbox {

/// Runs every crumble that is playing.
class Crumbler {
public:
    /// One Play: pieces of one object, eaten in turn at one rate.
    struct Crumbling {
        int id = 0;
        int object = 0;
        Vec2 point{};  ///< In the object's image.
        Settings own_settings;
        double automatic_rate = 0;
        double owed = 0;  ///< Triangles.
        std::vector<CrumbleFront> fronts{};
    };

    [[nodiscard]] const std::vector<Crumbling>& crumblings() const { return crumblings_; }
    [[nodiscard]] bool is_playing(int object) const;
    [[nodiscard]] bool is_crumbling(const Piece& piece) const;

    /// Each is false if it found nothing to act on.
    bool play(Stage& stage, const CrumbleAction& action, const SettingLayers& layers);
    bool control(Stage& stage, const CrumbleControlAction& action);

    /// For pieces of one object, from `point` in the world, with `own` settings.
    void start(Stage& stage, const std::vector<std::size_t>& pieces, Vec2 point,
               const Settings& own, const SettingLayers& layers);
    void step(Stage& stage, const SettingLayers& layers);

private:
    void add_fronts(Stage& stage, Crumbling& crumbling, const Settings& settings,
                    std::optional<Vec2> world_point);

    std::vector<Crumbling> crumblings_;
    int next_id_ = 1;
};

/// Where the object starts to crumble if an action names no point.
Vec2 frag_point(const Stage& stage, int object, const Settings& settings);

}  // namespace shatterbox
