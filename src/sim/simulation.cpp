#include "sim/simulation.hpp"

#include <bit>

#include "sim/shatter.hpp"

namespace shatterbox {

Simulation::Simulation(const Scene& scene, const Settings& flags)
    : scripted_(scene.settings),
      overrides_(flags),
      stage_(scene.arena, flags.over(scene.settings)) {
    for (const SceneObject& object : scene.objects) {
        stage_.place(object);
    }
}

bool Simulation::apply(const Action& action) {
    const bool acted = std::visit([this](const auto& which) { return perform(which); }, action);
    stage_.thin_out();
    return acted;
}

void Simulation::shatter_pixel(const Hit& hit, int depth) {
    shatter(stage_, hit, depth, stage_.settings());
}

bool Simulation::perform(const ShatterAction& action) {
    const std::optional<Hit> hit = stage_.hit_test(action.point);
    if (hit) {
        shatter(stage_, *hit, action.depth, overrides_.over(action.settings.over(scripted_)));
    }
    return hit.has_value();
}

bool Simulation::perform(const SetAction& action) {
    Settings& layer = action.by_player ? overrides_ : scripted_;
    layer = action.settings.over(layer);
    stage_.set_settings(overrides_.over(scripted_));
    return true;
}

bool Simulation::perform(const PlaceAction& action) {
    stage_.place(action.object);
    return true;
}

std::uint64_t Simulation::hash() const {
    std::uint64_t state = 0;
    for (const Piece& piece : stage_.pieces()) {
        state = hash_combine(state, piece.object);
        for (const Run& run : piece.shape->solid) {
            for (const int value : {run.y, run.x0, run.x1}) {
                state = hash_combine(state, value);
            }
        }
        const Motion& motion = piece.motion;
        for (const double value : {motion.position.x, motion.position.y, motion.angle,
                                   motion.velocity.x, motion.velocity.y, motion.spin}) {
            state = hash_combine(state, std::bit_cast<std::uint64_t>(value));
        }
    }
    return state;
}

}  // namespace shatterbox
