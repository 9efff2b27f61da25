#pragma once

#include <memory>
#include <vector>

#include "stress/cell_grid.hpp"

namespace shatterbox {

/// Brittle things bear this many times as much compression as tension.
constexpr float kCompressionRatio = 6;

/// The worst that one cell bears, at its surface.
struct CellStress {
    float tension = 0;
    float crushing = 0;  ///< Its compression, as the tension that would be as harmful.
    glm::vec2 point{};   ///< Where the tension is greatest.
    glm::vec2 pull{};    ///< The unit vector along that tension.

    [[nodiscard]] float worst() const { return std::max(tension, crushing); }
    void scale(double factor) {
        tension *= static_cast<float>(factor);
        crushing *= static_cast<float>(factor);
    }
};

/// As it is solved, it is in force for each pixel of length. Once it has been divided by the
/// strength of each cell, 1 is what breaks it.
struct StressField {
    std::shared_ptr<const CellGrid> grid;
    std::vector<CellStress> cells;
    double energy = 0;  ///< The sum of the squared stress over all pixels.

    /// The index of the cell with the most of that.
    [[nodiscard]] int peak(float CellStress::* kind) const {
        return static_cast<int>(std::ranges::max_element(cells, {}, kind) - cells.begin());
    }
    [[nodiscard]] double greatest(float CellStress::* kind) const {
        return cells[peak(kind)].*kind;
    }
    [[nodiscard]] double worst() const {
        return std::max(greatest(&CellStress::tension), greatest(&CellStress::crushing));
    }
};

}  // namespace shatterbox
