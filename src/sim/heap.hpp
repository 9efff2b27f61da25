#pragma once

#include <vector>

#include "geometry/vec.hpp"

namespace shatterbox {

/// How deep rubble lies over a rectangle of x and z, on a grid. All is in metres.
class Heap {
public:
    struct Top {
        double height = 0;
        Vec2 slope{};  ///< The rise for each metre of x and of z.
    };

    /// An `area` with no extent in z makes a heap along a line, which is one cell wide.
    Heap(const Bounds& area, double cell);

    /// As a disc of that radius finds it.
    [[nodiscard]] Top top_under(Vec2 centre, double radius) const;
    /// Spreads the volume evenly under a disc.
    void add(Vec2 centre, double radius, double volume);
    void clear() { heights_.clear(); }

private:
    /// The four nodes around a place, and how far it is from the first toward the others.
    struct Patch {
        int first = 0;
        int to_next_row = 0;
        Vec2 share{};
    };

    /// In cells from the first node, and within the grid.
    [[nodiscard]] Vec2 on_grid(Vec2 place) const;
    [[nodiscard]] Patch patch_at(Vec2 place) const;
    [[nodiscard]] Top top_at(Vec2 place) const;

    Vec2 origin_;
    double cell_;
    Pixel nodes_;
    std::vector<double> heights_;  ///< Row by row. It is empty while nothing lies here.
};

}  // namespace shatterbox
