// How a stage keeps to its limits of work.
#include <fmt/core.h>

#include "sim/stage.hpp"

namespace shatterbox {

void Stage::run_within_budget(const std::function<void()>& change) {
    if (halt_cause_) {
        return;
    }
    try {
        change();
        return;
    } catch (const OverBudget& over) {
        halt_cause_ = fmt::format(
            "This level is too heavy for the computer: at tick {} it needs {}", tick_, over.what());
    }
    budget_ = WorkBudget();
    world_.clear();  // It may be half way through a step.
    arena_bodies_.clear();
    for (Piece& piece : contents_.pieces.all()) {
        piece.stand_still();
        piece.body = {};
        piece.awake = false;
    }
    contents_.gone_area += std::exchange(contents_.fragments, {}).area();
    contents_.dust.clear();
}

// The prices include drawing the frame and judging a goal.
void Stage::pay_for_tick() {
    constexpr double kWorkPerPiece = 150;
    constexpr double kWorkPerPieceAndObject = 1;
    constexpr double kWorkPerFlyingPlate = 500;
    constexpr double kWorkPerJoint = 300;
    constexpr double kWorkPerSpeck = 100;
    if (!budget_.is_limited()) {
        return;
    }
    budget_.begin_tick();
    meter("its collisions").spend(world_.take_unpaid_work());
    const WorkMeter many = meter("its many pieces");
    many.spend_each(pieces().size(),
                    kWorkPerPiece + kWorkPerPieceAndObject * static_cast<double>(objects().size()));
    many.spend_each(std::ranges::count_if(
                        pieces(), [](const Piece& piece) { return piece.awake && piece.loose; }),
                    kWorkPerFlyingPlate);
    many.spend_each(joints().size(), kWorkPerJoint);
    meter("its many fragments")
        .spend_each(fragments().live().size() + dust().size(), kWorkPerSpeck);
}

void Stage::pay_for_action() {
    constexpr double kWorkPerPiece = 100;
    if (budget_.is_limited()) {
        meter("its many actions")
            .spend_each(pieces().size() + fragments().live().size(), kWorkPerPiece);
    }
}

void Stage::pay_for_change_to(const Settings& settings) {
    constexpr double kWorkPerContact = 150;
    constexpr std::array kOfEveryBody{Setting::Friction, Setting::Bounce, Setting::Gravity,
                                      Setting::Material, Setting::Weights};
    const auto changes = [&](Setting setting) {
        return settings.has(setting) != settings_.has(setting) ||
               settings[setting] != settings_[setting];
    };
    if (std::ranges::any_of(kOfEveryBody, changes)) {
        meter("its many actions").spend_each(work().contacts + work().parts, kWorkPerContact);
    }
}

void Stage::pay_for_bodies(std::span<const Piece> pieces) {
    constexpr double kWorkPerPart = 3000;
    meter("its collisions").spend(world_.take_unpaid_work());
    const WorkMeter many = meter("its many pieces");
    for (const Piece& piece : pieces) {
        many.spend_each(piece.shape->collider.parts.size() + 1, kWorkPerPart);
    }
}

}  // namespace shatterbox
