#pragma once

#include <memory>

#include "stress/loading.hpp"
#include "stress/stress_field.hpp"

namespace shatterbox {

/// A shape as an elastic sheet. Making one factors its stiffness, after which each loading is
/// cheap.
class Structure {
public:
    /// The cells that have any of the pixels `held` cannot move.
    Structure(std::shared_ptr<const CellGrid> grid, const RunMask& held);
    Structure(const Structure&) = delete;
    Structure& operator=(const Structure&) = delete;
    Structure(Structure&&) = delete;
    Structure& operator=(Structure&&) = delete;
    ~Structure();

    [[nodiscard]] const CellGrid& grid() const { return *grid_; }
    [[nodiscard]] StressField solve(const Loading& loading) const;

private:
    struct Factors;

    std::shared_ptr<const CellGrid> grid_;
    std::unique_ptr<Factors> factors_;
};

}  // namespace shatterbox
