#include "levels/level.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace shatterbox {
namespace {

PieceMark mark_of(const Goal& goal, const Stage& stage, const Piece& piece) {
    if (goal.keeps(stage, piece.object)) {
        constexpr double kLeastOutlined = 0.3;  // Metres. Grit would be all outline.
        const PieceMark broken =
            stage.size_of(piece) > kLeastOutlined ? PieceMark{kMarkColour} : PieceMark();
        return piece.is_whole() ? flagged(piece, "keep", kKeepColour) : broken;
    }
    return goal.is_about(stage, piece.object) ? goal.kind->mark(goal, stage, piece) : PieceMark();
}

}  // namespace

std::vector<Ring> Level::fixtures() const {
    return goal.kind->fixtures != nullptr ? goal.kind->fixtures(goal) : std::vector<Ring>();
}

void Level::mark(const Stage& stage, Frame& frame) const {
    if (goal.kind->figures != nullptr) {
        frame.figures = goal.kind->figures(goal, stage.arena());
    }
    if (zone) {
        constexpr Rgba kWhite{255, 255, 255, 255};
        const Ring box = box_ring(zone->min, zone->max);
        frame.figures.push_back({Figure::Style::Filled, box, kWhite, 0.05});
        frame.figures.push_back({Figure::Style::Dashed, box, kWhite, 0.55});
    }
    for (std::size_t index = 0; index < frame.pieces.size(); ++index) {
        frame.pieces[index].outline = mark_of(goal, stage, stage.pieces()[index]).outline;
    }
}

std::vector<Label> Level::labels(const Stage& stage) const {
    std::vector<Label> all = object_labels(stage);
    if (goal.kind->labels != nullptr) {
        std::ranges::move(goal.kind->labels(goal, stage), std::back_inserter(all));
    }
    for (const Piece& piece : stage.pieces()) {
        if (std::optional<Label> label = mark_of(goal, stage, piece).label) {
            all.push_back(*std::move(label));
        }
    }
    return all;
}

}  // namespace shatterbox
