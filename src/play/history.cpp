#include "play/history.hpp"

#include <utility>

namespace shatterbox {
namespace {

/// The scenes of one history may take about this much memory. It holds some ten thousand changes to
/// a scene of a hundred objects.
constexpr std::size_t kMostHistoryBytes = std::size_t{256} << 20U;
/// This many steps are kept however large the scene is.
constexpr std::size_t kLeastSteps = 20;

std::size_t weight_of(const Scene& scene) {
    return sizeof(Scene) + scene.objects.size() * sizeof(SceneObject) +
           scene.joints.size() * sizeof(SceneJoint) + scene.actions.size() * sizeof(TimedAction);
}

}  // namespace

History::History(Revision first) : steps_{{0, {std::move(first)}}} {}

void History::add(Revision next, bool continues) {
    is_open_ = is_open_ && continues;
    if (next.scene != current().scene && *next.scene == *current().scene) {
        next.scene = current().scene;
    }
    if (next == current()) {
        return;
    }
    if (!std::exchange(is_open_, true)) {
        steps_.at(current_).redo = ++newest_;
        steps_[newest_] = {current(), current_};
        current_ = newest_;
    }
    Step& step = steps_.at(current_);
    if (next.scene != step.revision.scene) {
        weight_ -= std::exchange(step.weight, weight_of(*next.scene));
        weight_ += step.weight;
    }
    step.revision = std::move(next);
    forget_oldest();
}

void History::forget_oldest() {
    while (weight_ > kMostHistoryBytes && steps_.size() > kLeastSteps) {
        weight_ -= steps_.begin()->second.weight;
        steps_.erase(steps_.begin());
    }
}

bool History::go_to(int step) {
    if (!steps_.contains(step)) {
        return false;
    }
    current_ = step;
    is_open_ = false;
    return true;
}

bool History::undo() {
    const int left = current_;
    if (!go_to(steps_.at(left).undo)) {
        return false;
    }
    steps_.at(current_).redo = left;
    return true;
}

bool History::redo() {
    return go_to(steps_.at(current_).redo);
}

int History::end_of_other_branch() const {
    int own_end = current_;
    while (steps_.contains(steps_.at(own_end).redo)) {
        own_end = steps_.at(own_end).redo;
    }
    int older = kNone;
    int newest = kNone;
    for (const auto& [number, step] : steps_) {
        if (step.redo == kNone && number != own_end) {
            (number < own_end ? older : newest) = number;
        }
    }
    return older != kNone ? older : newest;
}

bool History::switch_branch() {
    return go_to(end_of_other_branch());
}

}  // namespace shatterbox
