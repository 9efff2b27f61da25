#include "fracture/refinement.hpp"

#include <queue>
#include <utility>

namespace shatterbox {

std::vector<int> share_out(int shards, std::span<const Demand> demands) {
    std::vector<int> counts(demands.size(), 1);
    std::priority_queue<std::pair<double, std::size_t>> neediest;
    const auto ask = [&](std::size_t index) {
        if (counts[index] < demands[index].most) {
            neediest.emplace(demands[index].weight / counts[index], index);
        }
    };
    for (std::size_t index = 0; index < demands.size(); ++index) {
        ask(index);
    }
    for (auto given = std::ssize(demands); given < shards && !neediest.empty(); ++given) {
        const std::size_t index = neediest.top().second;
        neediest.pop();
        ++counts[index];
        ask(index);
    }
    return counts;
}

}  // namespace shatterbox
