#pragma once

#include "sim/fixing.hpp"
#include "stress/structure.hpp"

namespace shatterbox {

/// A piece as a structure. It holds for as long as the first three are the piece's.
struct Model {
    Model(const Stage& stage, const Piece& piece);

    std::shared_ptr<const Shape> shape;
    std::shared_ptr<const Damage> damage;
    bool is_pinned;

    Fixing fixing;
    Structure structure;
    std::vector<float> soundness;  ///< For each cell, the share of its strength that is left.
};

/// Whether stress is worked out for it. Other pieces break by the speed of a blow alone.
bool is_structure(const Stage& stage, const Piece& piece);

/// Metres from corner to corner.
double length_of(const Stage& stage, const Piece& piece);

/// The work on structures that one tick may do. It counts cells and runs, so that replays match.
/// The last job may overdraw it.
class Analyst {
public:
    explicit Analyst(Stage& stage) : stage_(&stage) {}

    [[nodiscard]] bool has_time() const { return left_ > 0; }

    /// It is made if the piece has none that holds.
    std::shared_ptr<const Model> model_of(std::size_t index);
    /// One that is not kept.
    std::shared_ptr<const Model> model_of(const Piece& piece);
    StressField solve(const Model& model, const Loading& loading);
    void count_division(const Piece& piece);
    void count_look();

private:
    void count(double nanoseconds);

    static constexpr double kWorkPerTick = 3e6;

    Stage* stage_;
    double left_ = kWorkPerTick;
};

}  // namespace shatterbox
