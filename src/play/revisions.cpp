#include "play/revisions.hpp"

#include <algorithm>

namespace shatterbox {
namespace {

constexpr int kMostRevisions = 100;

/// In all that the studio can change.
bool is_alike(const TimedAction& a, const TimedAction& b) {
    if (a.tick != b.tick || a.action.index() != b.action.index()) {
        return false;
    }
    if (const auto* strike = std::get_if<ShatterAction>(&a.action)) {
        const auto& other = std::get<ShatterAction>(b.action);
        return strike->point == other.point && strike->depth == other.depth &&
               strike->object == other.object;
    }
    const auto* crumble = std::get_if<CrumbleAction>(&a.action);
    return crumble == nullptr || crumble->point == std::get<CrumbleAction>(b.action).point;
}

bool plays_alike(const Scene& a, const Scene& b) {
    return a.arena == b.arena && a.has_walls == b.has_walls && a.settings == b.settings &&
           a.objects == b.objects && a.joints == b.joints && a.level == b.level &&
           a.hint == b.hint && std::ranges::equal(a.actions, b.actions, is_alike) &&
           *a.shot.cues == *b.shot.cues && *a.shot.solution == *b.shot.solution;
}

}  // namespace

void Revisions::add(Scene scene, bool continues) {
    const bool alike = plays_alike(scene, current().scene);
    if (alike && scene.shot == current().scene.shot) {
        return;
    }
    ++last_number_;
    Revision next{std::move(scene), last_number_, alike ? current().play : last_number_,
                  alike ? current().checkpoint : nullptr};
    all_.resize(continues && current_ > 0 ? current_ : current_ + 1);
    all_.push_back(std::move(next));
    if (std::ssize(all_) > kMostRevisions) {
        all_.pop_front();
    }
    current_ = static_cast<int>(all_.size()) - 1;
}

bool Revisions::go(int step) {
    const int from = current_;
    current_ = std::clamp(current_ + step, 0, static_cast<int>(all_.size()) - 1);
    return current_ != from;
}

}  // namespace shatterbox
