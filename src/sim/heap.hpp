#pragma once

#include <utility>
#include <vector>

#include "geometry/vec.hpp"

namespace shatterbox {

/// How deep rubble lies over a rectangle of x and z, on a grid. All is in metres.
class Heap {
public:
    /// A shard, as a disc that lies in the heap.
    struct Lump {
        Vec2 centre{};
        double radius = 0;
        double thickness = 0;
        double gap = 0;  ///< The height of the hollow that it makes by lying aslant among others.
    };

    struct Top {
        double height = 0;
        Vec2 slope{};  ///< The rise for each metre of x and of z.
    };

    /// An `area` with no extent in z makes a heap along a line.
    Heap(const Bounds& area, double cell);

    /// As the lump finds it. A fine one sinks into the gaps of coarser ones.
    [[nodiscard]] Top top_under(const Lump& lump) const;
    /// It lies on `depth` of rubble. On bare ground it lies flat, and makes hardly any gap.
    void add(const Lump& lump, double depth);
    void clear() { nodes_.clear(); }
    /// How many nodes it has changed since this was last asked.
    [[nodiscard]] std::size_t take_work() { return std::exchange(work_, 0); }

private:
    struct Node {
        double height = 0;
        double gap = 0;  ///< That of the coarsest lumps here.
    };

    /// The four nodes around a place, and how far it is from the first toward the others.
    struct Patch {
        int first = 0;
        int to_next_row = 0;
        Vec2 share{};
    };

    /// In cells from the first node, and within the grid.
    [[nodiscard]] Vec2 on_grid(Vec2 place) const;
    [[nodiscard]] Patch patch_at(Vec2 place) const;
    [[nodiscard]] Top top_at(Vec2 place, double gap) const;

    Vec2 origin_;
    double cell_;
    Pixel size_;               ///< In nodes.
    std::vector<Node> nodes_;  ///< Row by row. It is empty while nothing lies here.
    std::size_t work_ = 0;
};

}  // namespace shatterbox
