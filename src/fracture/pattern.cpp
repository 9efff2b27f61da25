#include "fracture/pattern.hpp"

#include <array>

#include "fracture/cells.hpp"
#include "fracture/radial.hpp"
#include "fracture/splinter.hpp"
#include "fracture/web.hpp"

namespace shatterbox {
namespace {

constexpr auto kPatterns = std::to_array<NamedPattern>({
    {"radial", radial_cracks, 0},
    {"web", web_cracks, 0.75, {4.5}},
    {"cells", cell_cracks, 0.75, {1}},
    {"splinter", splinter_cracks, 0.4, {9, true}},
});

}  // namespace

std::span<const NamedPattern> patterns() {
    return kPatterns;
}

const NamedPattern& pattern_at(int index) {
    return kPatterns.at(index);
}

}  // namespace shatterbox
