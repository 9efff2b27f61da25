// Statics alone gives the load on each weld of a tree. The welds that close loops take the loads
// that leave the least strain in all of them, which conjugate gradients find.

#include "physics/weld_graph.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "geometry/buckets.hpp"
#include "physics/tuning.hpp"

namespace shatterbox {
namespace {

/// For each of some welds: its force, and in z its torque over the weld lever. Half of the sum of
/// their squares is the strain.
using Efforts = std::vector<glm::dvec3>;

Pull pull_from(glm::dvec3 effort) {
    return {Vec2(effort), effort.z * kTuning.weld_lever};
}

double inner(const Efforts& a, const Efforts& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0, std::plus(),
                              [](glm::dvec3 x, glm::dvec3 y) { return glm::dot(x, y); });
}

/// The efforts of all the welds, given those of the closers.
Efforts balance(const WeldGraph& graph, std::vector<Wrench> loads, const Efforts& closing) {
    Efforts efforts(graph.welds.size());
    for (std::size_t loop = 0; loop < closing.size(); ++loop) {
        const WeldGraph::Weld& weld = graph.welds[graph.closers[loop]];
        const Wrench wrench = wrench_of(pull_from(closing[loop]), weld.anchor);
        loads[weld.nodes[0]] += wrench;
        loads[weld.nodes[1]] -= wrench;
        efforts[graph.closers[loop]] = closing[loop];
    }
    for (auto branch = graph.branches.rbegin(); branch != graph.branches.rend(); ++branch) {
        const WeldGraph::Weld& weld = graph.welds[branch->weld];
        const Wrench outer = loads[weld.nodes[branch->outer_end]];
        loads[weld.nodes[1 - branch->outer_end]] += outer;
        efforts[branch->weld] =
            glm::dvec3(Vec2(outer),
                       (outer.z - cross(weld.anchor, Vec2(outer))) / kTuning.weld_lever) *
            (branch->outer_end == 0 ? -1.0 : 1.0);
    }
    return efforts;
}

/// How far each loop would fail to close if every weld gave way by its effort. That is the slope
/// of the strain with the closer's effort.
Efforts misfits(const WeldGraph& graph, const Efforts& efforts) {
    std::vector<glm::dvec3> shifts(graph.branches.size() + 1);  // At the origin, with a turn in z.
    for (const auto& [index, outer_end] : graph.branches) {
        const WeldGraph::Weld& weld = graph.welds[index];
        const double turn = efforts[index].z / kTuning.weld_lever;
        shifts[weld.nodes[outer_end]] =
            shifts[weld.nodes[1 - outer_end]] +
            glm::dvec3(Vec2(efforts[index]) - turn * perpendicular(weld.anchor), turn) *
                (outer_end == 0 ? -1.0 : 1.0);
    }
    Efforts found;
    for (const int index : graph.closers) {
        const WeldGraph::Weld& weld = graph.welds[index];
        const glm::dvec3 gap = shifts[weld.nodes[0]] - shifts[weld.nodes[1]];
        found.push_back(efforts[index] + glm::dvec3(Vec2(gap) + gap.z * perpendicular(weld.anchor),
                                                    gap.z * kTuning.weld_lever));
    }
    return found;
}

void close_loops(const WeldGraph& graph, const std::vector<Wrench>& loads, Efforts& closing,
                 WorkMeter meter) {
    constexpr double kWorkPerVisit = 40;
    constexpr double kCloseEnough = 1e-10;  // Of the strain.
    const Efforts at_first = balance(graph, loads, closing);
    const double tolerance = kCloseEnough * inner(at_first, at_first);
    Efforts slope = misfits(graph, at_first);
    Efforts way = slope;
    double error = inner(slope, slope);
    for (std::ptrdiff_t visits = 0; error > tolerance && visits < kTuning.weld_visits;
         visits += std::ssize(graph.welds)) {
        meter.spend_each(graph.welds.size(), kWorkPerVisit);
        const Efforts change = balance(graph, std::vector<Wrench>(loads.size()), way);
        const double strain = inner(change, change);
        if (strain <= 0) {
            return;
        }
        const Efforts bend = misfits(graph, change);
        for (std::size_t loop = 0; loop < closing.size(); ++loop) {
            closing[loop] -= way[loop] * (error / strain);
            slope[loop] -= bend[loop] * (error / strain);
        }
        const double last_error = std::exchange(error, inner(slope, slope));
        for (std::size_t loop = 0; loop < closing.size(); ++loop) {
            way[loop] = slope[loop] + way[loop] * (error / last_error);
        }
    }
}

}  // namespace

WeldGraph::WeldGraph(std::vector<Weld> all, int nodes, int root) : welds(std::move(all)) {
    const Buckets<Branch> ways_from(nodes, [&](auto add) {
        for (int index = 0; index < std::ssize(welds); ++index) {
            add(welds[index].nodes[0], Branch{index, 1});
            add(welds[index].nodes[1], Branch{index, 0});
        }
    });
    std::vector<bool> is_reached(nodes);
    std::vector<bool> is_placed(welds.size());
    is_reached[root] = true;
    std::vector<int> queue{root};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        for (const Branch& way : ways_from[queue[next]]) {
            if (const int node = welds[way.weld].nodes[way.outer_end]; !is_reached[node]) {
                is_reached[node] = true;
                queue.push_back(node);
                branches.push_back(way);
            } else if (!is_placed[way.weld]) {
                closers.push_back(way.weld);
            }
            is_placed[way.weld] = true;
        }
    }
}

std::vector<Pull> WeldGraph::pulls_under(const std::vector<Wrench>& loads,
                                         const std::vector<Pull>& guesses, WorkMeter meter) const {
    Efforts closing;
    for (const int index : closers) {
        closing.emplace_back(guesses[index].force, guesses[index].torque / kTuning.weld_lever);
    }
    if (!closing.empty()) {
        close_loops(*this, loads, closing, meter);
    }
    std::vector<Pull> pulls;
    std::ranges::transform(balance(*this, loads, closing), std::back_inserter(pulls), pull_from);
    return pulls;
}

}  // namespace shatterbox
