#include "sim/undo_point.hpp"

#include <algorithm>

namespace shatterbox {
namespace {

/// This counts all points together. Beyond it the oldest are forgotten, down to kMinUndos.
constexpr std::size_t kMaxRememberedPieces = 6000;
constexpr std::size_t kMinUndos = 2;

}  // namespace

UndoPoint::UndoPoint(const Stage& stage, const Crumbler& crumbler)
    : snapshot_(std::make_shared<const Snapshot>(Snapshot{stage.contents(), crumbler})) {}

UndoPoint UndoPoint::after_placing(const Object& object) const {
    UndoPoint next = *this;
    if (!placed_) {
        next.placed_ = std::make_shared<std::vector<Object>>();
    } else if (placed_->size() > placed_count_) {  // Another has gone on from here.
        next.placed_ = std::make_shared<std::vector<Object>>(
            placed_->begin(), placed_->begin() + static_cast<std::ptrdiff_t>(placed_count_));
    }
    next.placed_->push_back(object);
    ++next.placed_count_;
    next.tag = 0;
    return next;
}

void UndoPoint::restore(Stage& stage, Crumbler& crumbler) const {
    stage.set_contents(snapshot_->contents,
                       placed_ ? std::span(*placed_).first(placed_count_) : std::span<Object>());
    crumbler = snapshot_->crumbler;
}

std::size_t UndoPoint::size() const {
    const Stage::Contents& contents = snapshot_->contents;
    return placed_ ? 1 : contents.pieces.size() + contents.fragments.live().size();
}

void forget_oldest(std::deque<UndoPoint>& history) {
    std::size_t remembered = 0;
    std::size_t kept = 0;
    for (auto older = history.rbegin(); older != history.rend() && kept < kMaxUndos;
         ++older, ++kept) {
        remembered += older->size();
        if (remembered > kMaxRememberedPieces && kept >= kMinUndos) {
            break;
        }
    }
    history.erase(history.begin(), history.end() - static_cast<std::ptrdiff_t>(kept));
}

}  // namespace shatterbox
