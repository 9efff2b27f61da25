#include "levels/move.hpp"

#include <array>

namespace shatterbox {
namespace {

Move as_move(const ShatterAction& strike) {
    return {{strike.point}, strike.depth == 1, strike.settings};
}

Move as_move(const CrumbleAction& crumble) {
    return {{crumble.point.value_or(Vec2())}, !crumble.object, crumble.settings};
}

Move as_move(const SliceAction& slice) {
    return {{slice.from, slice.to}};
}

Move as_move(const BlastAction& blast) {
    return {.points = {blast.centre},
            .is_plain = blast.radius == BlastAction().radius && blast.force == BlastAction().force,
            .always_costs = true};
}

Move as_move(const ThrowAction& ball) {
    return {{ball.from},
            ball.radius == ThrowAction().radius && ball.mass == ThrowAction().mass &&
                glm::length(ball.velocity) < kMaxThrowSpeed + 1e-6};
}

template <class Kind>
std::optional<Move> if_it_is(const Action& action) {
    const auto* which = std::get_if<Kind>(&action);
    return which != nullptr ? std::optional(as_move(*which)) : std::nullopt;
}

constexpr auto kKinds = std::to_array<MoveKind>({
    {"shatter", if_it_is<ShatterAction>},
    {"crumble", if_it_is<CrumbleAction>},
    {"slice", if_it_is<SliceAction>},
    {"blast", if_it_is<BlastAction>},
    {"throw", if_it_is<ThrowAction>},
});

}  // namespace

std::span<const MoveKind> move_kinds() {
    return kKinds;
}

std::optional<Move> move_of(const Action& action) {
    for (const MoveKind& kind : kKinds) {
        if (std::optional<Move> move = kind.of(action)) {
            move->kind = kind.name;
            return move;
        }
    }
    return std::nullopt;
}

}  // namespace shatterbox
