#include "fracture/pattern.hpp"

#include <array>

#include "fracture/cells.hpp"
#include "fracture/radial.hpp"
#include "fracture/splinter.hpp"
#include "fracture/web.hpp"
#include "platform/names.hpp"

namespace shatterbox {
namespace {

struct NamedPattern {
    std::string_view name;
    CrackPattern cracks;
};

constexpr auto kPatterns = std::to_array<NamedPattern>({
    {"radial", radial_cracks},
    {"web", web_cracks},
    {"cells", cell_cracks},
    {"splinter", splinter_cracks},
});

}  // namespace

std::vector<std::string_view> pattern_names() {
    return names_in(kPatterns);
}

CrackPattern pattern_at(int index) {
    return kPatterns.at(index).cracks;
}

}  // namespace shatterbox
