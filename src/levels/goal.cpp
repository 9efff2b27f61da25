#include "levels/goal.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "levels/goals/kinds.hpp"

namespace shatterbox {
namespace {

bool is_listed(const std::vector<std::string>& names, const Stage& stage, int object) {
    return std::ranges::binary_search(names, stage.objects()[object].definition().name);
}

}  // namespace

std::span<const GoalKind> goal_kinds() {
    static const std::array kinds{below_goal(), bin_goal(), break_goal(), cut_goal(), chain_goal()};
    return kinds;
}

const GoalKind& goal_named(std::string_view name) {
    return *std::ranges::find(goal_kinds(), name, &GoalKind::name);
}

bool Goal::is_about(const Stage& stage, int object) const {
    return is_listed(objects, stage, object);
}

bool Goal::keeps(const Stage& stage, int object) const {
    return is_listed(keep, stage, object);
}

std::string Goal::subject(std::string_view plural) const {
    return objects.size() == 1 ? "the " + objects.front() : std::string(plural);
}

double Goal::whole_mass(const Stage& stage) const {
    return std::numeric_limits<double>::min() + sum_over(stage, [&](int index) {
               const Object& object = stage.objects()[index];
               return object.mass_of(*object.whole());
           });
}

}  // namespace shatterbox
