#include "play/tuner.hpp"

#include <utility>

namespace shatterbox {
namespace {

constexpr int kLoopTicks = 2 * kTicksPerSecond;

}  // namespace

bool Tuner::update(Session& session) {
    const bool slider_moved =
        std::exchange(seen_, session.stage().settings()) != session.stage().settings();
    const std::optional<TimedAction> last = session.repeatable();
    if (!enabled_ || !last) {
        return false;
    }
    const double stages =
        seen_[Setting::CrackTime] + seen_[Setting::CrackHold] + seen_[Setting::ReleaseTime];
    const bool played_out =
        session.stage().tick() - last->tick >= kLoopTicks + stages * kTicksPerSecond &&
        session.simulation().crumbler().crumblings().empty() &&
        session.stage().fragments().live().empty();
    if (!slider_moved && !played_out) {
        return false;
    }
    session.act(UndoAction{});
    if (session.act(last->action)) {
        session.tag_last_action(last->tag);
    }
    return true;
}

}  // namespace shatterbox
