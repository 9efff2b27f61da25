#include "fracture/pattern.hpp"

#include <array>

#include "fracture/cells.hpp"
#include "fracture/radial.hpp"
#include "fracture/splinter.hpp"
#include "fracture/web.hpp"
#include "platform/names.hpp"

namespace shatterbox {
namespace {

constexpr auto kPatterns = std::to_array<NamedPattern>({
    {"radial", radial_cracks, 0},
    {"web", web_cracks, 0.75},
    {"cells", cell_cracks, 0.75},
    {"splinter", splinter_cracks, 0.4},
});

}  // namespace

std::vector<std::string_view> pattern_names() {
    return names_in(kPatterns);
}

const NamedPattern& pattern_at(int index) {
    return kPatterns.at(index);
}

}  // namespace shatterbox
