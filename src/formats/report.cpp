#include "formats/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "formats/json.hpp"
#include "sim/steady_loads.hpp"

namespace shatterbox {
namespace {

Json piece_to_json(const Stage& stage, const Piece& piece) {
    const Object& object = stage.object_of(piece);
    const Motion& motion = piece.motion;
    return {{"id", piece.id},
            {"object", object.definition().name},
            {"depth", piece.depth},
            {"area", piece.shape->moments.area},
            {"mass", object.mass_of(*piece.shape)},
            {"inertia", object.inertia_of(*piece.shape)},
            {"parts", piece.shape->collider.parts.size()},
            {"x", motion.position.x},
            {"y", motion.position.y},
            {"z", piece.loose ? piece.loose->plate.position.z : 0},
            {"tilt", piece.loose ? piece.loose->plate.tilt() / kRadiansPerDegree : 0},
            {"in_plane", piece.in_plane()},
            {"angle", motion.angle / kRadiansPerDegree},
            {"vx", motion.velocity.x},
            {"vy", motion.velocity.y},
            {"spin", motion.spin / kRadiansPerDegree},
            {"awake", piece.awake},
            {"pinned", piece.pinned},
            {"stress", tension_in(stage, piece)},
            {"material", object.material().name}};
}

Json percentiles(std::vector<float> times) {
    std::ranges::sort(times);
    const auto at = [&](double share) {
        const auto index = static_cast<std::size_t>(share * static_cast<double>(times.size()));
        return times.empty() ? 0 : std::round(times[std::min(index, times.size() - 1)] * 1e5) / 1e5;
    };
    return {{"median", at(0.5)}, {"p99", at(0.99)}, {"max", at(1)}};
}

}  // namespace

std::string format_report(const Simulation& simulation, const std::optional<Referee>& referee,
                          std::vector<float> tick_ms) {
    const Stage& stage = simulation.stage();
    std::int64_t area = 0;
    Json pieces = Json::array();
    for (const Piece* piece : stage.pieces_by_id()) {
        area += piece->shape->moments.area;
        pieces.push_back(piece_to_json(stage, *piece));
    }
    Json joints = Json::array();
    for (const Joint& joint : stage.joints()) {
        joints.push_back(
            {{"kind", traits_of(joint.definition.kind).name}, {"broken", joint.broken}});
    }
    Json report({{"version", 1},
                 {"tick", stage.tick()},
                 {"hash", fmt::format("{:016x}", simulation.hash())},
                 {"area",
                  {{"initial", stage.initial_area()},
                   {"pieces", area},
                   {"fragments", stage.fragments().area()},
                   {"gone", stage.gone_area()}}},
                 {"pieces", std::move(pieces)},
                 {"joints", std::move(joints)},
                 {"fragments", stage.fragments().live().size()},
                 {"settings", settings_to_json(stage.settings())},
                 {"step_ms", percentiles(std::move(tick_ms))}});
    if (referee) {
        constexpr std::array kOutcomes{"open", "won", "lost"};
        report["outcome"] = kOutcomes[static_cast<std::size_t>(referee->outcome())];
        report["level"] = {{"stars", referee->stars()},
                           {"uses", referee->used()},
                           {"progress", referee->standing().progress},
                           {"measure", referee->standing().measure}};
    }
    return format_json(report);
}

std::string format_click_times(std::span<const double> click_ms) {
    return fmt::format("{{\"click_ms\": [{:.4f}]}}\n", fmt::join(click_ms, ", "));
}

}  // namespace shatterbox
