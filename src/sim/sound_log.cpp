#include "sim/sound_log.hpp"

#include <algorithm>
#include <functional>
#include <iterator>

namespace shatterbox {
namespace {

constexpr double kTicksOfACrowd = 6;

/// Roughly, how loud it is. A break or a blast must never be lost among the landings.
double prominence_of(const Excitation& excitation) {
    using enum Excitation::Kind;
    constexpr double kRareKind = 1000;
    const bool is_common = excitation.kind == Knock || excitation.kind == Clash ||
                           excitation.kind == Crack || excitation.kind == Scrape;
    return excitation.size() * excitation.speed * (is_common ? 1 : kRareKind);
}

void sort_loudest_first(std::vector<Excitation>& excitations) {
    std::ranges::stable_sort(excitations, std::greater(), prominence_of);
}

/// Keeps the loudest as they are. Each other one that it keeps is the middle one of a run that are
/// about as loud, and stands for them all.
void condense(std::vector<Excitation>& excitations) {
    constexpr std::size_t kKept = SoundLog::kMostSingledOut;
    if (excitations.size() <= 2 * kKept) {
        return;
    }
    sort_loudest_first(excitations);
    const std::size_t rest = excitations.size() - kKept;
    for (std::size_t run = 0; run < kKept; ++run) {
        const std::size_t first = kKept + run * rest / kKept;
        const std::size_t end = kKept + (run + 1) * rest / kKept;
        Excitation middle = excitations[(first + end) / 2];
        middle.count = static_cast<double>(end - first);
        excitations[kKept + run] = middle;
    }
    excitations.resize(2 * kKept);
}

}  // namespace

void SoundLog::begin_step(int tick) {
    std::erase_if(waiting_, [this](const Excitation& each) { return is_due(each); });
    crowd_ = crowd_ > 1e-3 ? crowd_ * (1 - 1 / kTicksOfACrowd) : 0;
    tick_ = tick;
    is_in_step_ = true;
}

void SoundLog::add(Excitation excitation) {
    excitation.crowd = crowd_;
    crowd_ += excitation.kind == Excitation::Kind::Knock ? 1 / kTicksOfACrowd : 0;
    waiting_.push_back(excitation);
}

std::vector<Excitation> SoundLog::take() {
    std::vector<Excitation> brief;
    std::vector<Excitation> lasting;
    std::erase_if(waiting_, [&](const Excitation& each) {
        if (is_due(each)) {
            (each.lasts() ? lasting : brief).push_back(each);
        }
        return is_due(each);
    });
    condense(brief);
    sort_loudest_first(lasting);
    std::copy_n(lasting.begin(), std::min(kMostLasting, lasting.size()), std::back_inserter(brief));
    std::ranges::stable_sort(brief, {}, &Excitation::tick);
    return brief;
}

}  // namespace shatterbox
