#include "play/checkpoints.hpp"

#include <algorithm>
#include <utility>

namespace shatterbox {

void Checkpoints::add(std::shared_ptr<const Checkpoint> checkpoint,
                      std::initializer_list<int> starts) {
    std::vector<std::shared_ptr<const Checkpoint>> needed{
        at(checkpoint->tick() - kRewindTicks - 1)};
    for (const int start : starts) {
        needed.push_back(before(start));
    }
    std::erase_if(kept_, [&](const auto& each) {
        return each->tick() < checkpoint->tick() - kRewindTicks &&
               std::ranges::count(needed, each) == 0;
    });
    kept_.push_back(std::move(checkpoint));
}

std::shared_ptr<const Checkpoint> Checkpoints::before(int tick) const {
    constexpr int kEffectTicks = 3 * kTicksPerSecond;
    return at(tick - kEffectTicks);
}

std::shared_ptr<const Checkpoint> Checkpoints::at(int tick) const {
    const auto later = std::ranges::upper_bound(kept_, tick, {}, &Checkpoint::tick);
    return later == kept_.begin() ? nullptr : *(later - 1);
}

Checkpoints Checkpoints::until(int tick) const {
    Checkpoints earlier = *this;
    std::erase_if(earlier.kept_, [tick](const auto& each) { return each->tick() > tick; });
    return earlier;
}

}  // namespace shatterbox
