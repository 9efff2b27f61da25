#include <algorithm>

#include "physics/engine.hpp"

namespace shatterbox {
namespace {

/// Box2D slows down whatever would move further in one step, so a fast world takes several.
constexpr double kMaxMetresPerStep = 0.9 * double{b2_maxTranslation} / kUnitsPerMetre;
constexpr int kMostSubsteps = 24;
constexpr int kContactsInFastSubsteps = 60000;

/// Box2D pairs every two parts whose next four steps may cross. So where bodies of many parts have
/// this many between them, those take short steps.
constexpr int kIntricateParts = 100;
constexpr int kManyParts = 6;
constexpr double kIntricateTravel = 0.1;  ///< Metres.

/// A tall stack buckles unless the steps are short, which a world with few touches can afford.
constexpr int kFirmSubsteps = 4;
constexpr int kTouchesInFirmSubsteps = 1000;
constexpr int kContactsPerTouch = 8;  ///< That cost as much.
constexpr int kJointSubsteps = 8;     ///< A chain stretches likewise.
constexpr int kLeastStack = 6;        ///< Whole objects that touch.
constexpr double kSlow = 0.5;         ///< Metres a second.

bool has_stack(const Engine& engine) {
    DisjointSets sets = touching_sets(engine);
    std::vector<int> sizes(engine.slots.size());
    for (int index = 0; index < std::ssize(sizes); ++index) {
        if (!engine.slots[index].is_shard && ++sizes[sets.root(index)] == kLeastStack) {
            return true;
        }
    }
    return false;
}

}  // namespace

int substeps_for(const Engine& engine, double seconds) {
    int parts = 0;
    for (const Slot& slot : engine.slots) {
        parts += slot.parts > kManyParts && slot.is_moving() ? slot.parts : 0;
    }
    const bool is_intricate = parts > kIntricateParts;
    double fastest = -1;
    double steps = 1;
    for (const Slot& slot : engine.slots) {
        if (slot.is_moving()) {
            const double speed = slot.body->GetLinearVelocity().Length() / kUnitsPerMetre;
            fastest = std::max(fastest, speed);
            steps = std::max(steps, speed * seconds / std::min(slot.max_travel, kMaxMetresPerStep));
            if (is_intricate && slot.parts > kManyParts) {
                const double turning = std::abs(slot.body->GetAngularVelocity()) * slot.reach;
                steps = std::max(steps, (speed + turning / 2) * seconds / kIntricateTravel);
            }
        }
    }
    if (fastest < 0) {
        return 0;
    }
    const int contacts = engine.world.GetContactCount();
    const int most = std::clamp(kContactsInFastSubsteps / (1 + contacts), 2, kMostSubsteps);
    const int for_speed = static_cast<int>(std::ceil(std::min<double>(steps, most)));
    const int cost =
        1 + static_cast<int>(engine.contacts.touches.size()) + contacts / kContactsPerTouch;
    if (std::ranges::any_of(engine.slots,
                            [](const Slot& slot) { return slot.joints > 0 && slot.is_moving(); })) {
        return std::max(for_speed, std::min(kJointSubsteps, kTouchesInFirmSubsteps / cost));
    }
    const int firm = std::min(kFirmSubsteps, kTouchesInFirmSubsteps / cost);
    return firm > for_speed && (fastest < kSlow || has_stack(engine)) ? firm : for_speed;
}

}  // namespace shatterbox
