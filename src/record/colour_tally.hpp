#pragma once

#include <cstdint>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "geometry/space.hpp"
#include "image/image.hpp"

namespace shatterbox {

/// Counts the colours of a clip, in the same memory however long it is, and chooses a few to stand
/// for them. libimagequant would do this, but its licence is the GPL.
class ColourTally {
public:
    void add(const Image& frame);
    /// It will be among those chosen.
    void keep(Rgba colour) { kept_.push_back(colour); }

    /// All of them if they are few enough. Otherwise those of the largest flat areas are exact.
    [[nodiscard]] std::vector<Rgba> choose(std::size_t most) const;

private:
    /// Colours that differ only in their two lowest bits.
    struct Cell {
        Vec3 sum{};
        double count = 0;
    };
    void add_run(Rgba colour, int length);

    std::vector<Cell> cells_;
    std::unordered_set<std::uint32_t> first_colours_;  ///< Up to a few more than any palette has.
    std::unordered_map<std::uint32_t, std::int64_t> flat_areas_;
    std::vector<Rgba> kept_;
};

}  // namespace shatterbox
