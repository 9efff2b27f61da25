#include "sim/model.hpp"

#include <algorithm>

#include "fracture/crack_mask.hpp"

namespace shatterbox {
namespace {

/// Metres of length. A shard that only lies in a heap must be larger to be worth the work.
constexpr double kShortestStructure = 0.5;
constexpr double kShortestShardStructure = 1.2;
/// A picture with more runs than this in each row is hair or print, and no structure.
constexpr std::ptrdiff_t kMostRunsInAStructureRow = 24;

constexpr double kCellsPerMetre = 130;  ///< Of its length.
constexpr double kCellsPerMetreOfShard = 45;
constexpr Range kCells{60, 450};

int cells_for(const Stage& stage, const Piece& piece) {
    const double per_metre = piece.depth == 0 ? kCellsPerMetre : kCellsPerMetreOfShard;
    return static_cast<int>(
        std::clamp(per_metre * length_of(stage, piece), kCells.min, kCells.max));
}

std::shared_ptr<const CellGrid> grid_of(const Stage& stage, const Piece& piece) {
    const Shape& shape = *piece.shape;
    const RunMask uncracked =
        piece.damage ? cut(shape.solid, crack_mask(piece.damage->through_paths(), shape.box)).rest
                     : RunMask();
    return std::make_shared<const CellGrid>(uncracked.empty() ? shape.solid : uncracked,
                                            cells_for(stage, piece));
}

}  // namespace

Model::Model(const Stage& stage, const Piece& piece)
    : shape(piece.shape),
      damage(piece.damage),
      is_pinned(piece.pinned),
      fixing(fixing_of(stage, piece)),
      structure(grid_of(stage, piece), fixing.held),
      soundness(soundness_of(structure.grid(), shape->solid, damage ? *damage : Damage())) {}

double length_of(const Stage& stage, const Piece& piece) {
    return glm::length(Vec2(piece.shape->box.size())) *
           stage.object_of(piece).definition().metres_per_pixel();
}

bool is_structure(const Stage& stage, const Piece& piece) {
    const bool is_shard = piece.depth > 0 && !piece.is_slab;
    return piece.body && !piece.release && piece.crumble.front == 0 &&
           length_of(stage, piece) >= (is_shard ? kShortestShardStructure : kShortestStructure) &&
           stage.object_of(piece).material().breaking_length > 0 &&
           std::ssize(piece.shape->solid) <= kMostRunsInAStructureRow * piece.shape->box.size().y;
}

void Analyst::count(double nanoseconds) {
    stage_->meter("the stress in its pictures").spend(nanoseconds);
    left_ -= nanoseconds;
}

std::shared_ptr<const Model> Analyst::model_of(const Piece& piece) {
    constexpr double kWorkPerCell = 2500;
    constexpr double kWorkPerRun = 250;
    constexpr double kWorkPerCrack = 8000;
    count(kWorkPerCell * cells_for(*stage_, piece) +
          kWorkPerRun * static_cast<double>(piece.shape->solid.size()) +
          kWorkPerCrack * static_cast<double>(piece.damage ? piece.damage->cracks.size() : 0));
    return std::make_shared<const Model>(*stage_, piece);
}

std::shared_ptr<const Model> Analyst::model_of(std::size_t index) {
    const Piece& piece = stage_->pieces()[index];
    std::shared_ptr<const Model>& model = stage_->strain_of(index).model;
    if (!model || model->shape != piece.shape || model->damage != piece.damage ||
        model->is_pinned != piece.pinned) {
        model = model_of(piece);
    }
    return model;
}

StressField Analyst::solve(const Model& model, const Loading& loading) {
    constexpr double kWorkPerCell = 400;
    constexpr double kWorkPerCellAndBearing = 50;
    count(model.structure.grid().count() *
          (kWorkPerCell + kWorkPerCellAndBearing *
                              static_cast<double>(loading.bearings.size() + loading.loads.size())));
    return model.structure.solve(loading);
}

void Analyst::count_division(const Piece& piece) {
    constexpr double kWorkPerRun = 700;
    constexpr double kWorkPerBreak = 300'000;
    // The division itself charges the meter.
    left_ -= kWorkPerBreak + kWorkPerRun * static_cast<double>(piece.shape->solid.size());
}

void Analyst::count_look() {
    constexpr double kWorkPerLook = 5000;
    count(kWorkPerLook);
}

}  // namespace shatterbox
