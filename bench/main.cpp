#include <fmt/core.h>

#include <array>
#include <span>
#include <string_view>

#include "measure.hpp"
#include "platform/memory.hpp"

namespace shatterbox {
namespace {

struct Group {
    std::string_view name;
    Comparisons (*measure)();
};

constexpr auto kGroups = std::to_array<Group>({
    // This is first because a child's peak memory starts from its parent's.
    {"record-memory", measure_recording_memory},
    {"record", measure_recording},
    {"footage", measure_footage},
    {"formats", measure_formats},
    {"place", measure_placing},
    {"crowd", measure_crowds},
    {"memory", measure_memory},
    {"click", measure_clicks},
    {"first-click", measure_first_clicks},
    {"ragged-click", measure_ragged_clicks},
    {"ragged", measure_ragged_ticks},
    {"frame", measure_frames},
    {"sound", measure_sound},
    {"scrub", measure_scrubbing},
    {"pile", measure_piles},
    {"stress", measure_stress},
    {"growth", measure_pile_growth},
    {"long-game", measure_long_game},
    {"crumble", measure_crumbling},
});

std::string verdict(const Comparison& row) {
    const double cost = row.ours / row.theirs;
    switch (row.target) {
        case Target::TimesFasterAtLeast:
            return fmt::format("{:.1f}x faster | at least {}: {}", 1 / cost, row.limit,
                               1 / cost >= row.limit ? "met" : "MISSED");
        case Target::TimesCostAtMost:
            return fmt::format("{:.2f}x | at most {}: {}", cost, row.limit,
                               cost <= row.limit ? "met" : "MISSED");
        case Target::None:
            break;
    }
    return fmt::format("{:.2f}x |", cost);
}

/// Measures the named groups, or all of them.
void print_table(std::span<char*> names) {
    fmt::print("| work | ours | peer | its figure | ratio | target |\n|---|---|---|---|---|---|\n");
    for (const Group& group : kGroups) {
        if (!names.empty() && std::ranges::count(names, group.name) == 0) {
            continue;
        }
        for (const Comparison& row : group.measure()) {
            fmt::print("| {} | {:.4g} {} | {} | {:.4g} {} | {} |\n", row.work, row.ours, row.unit,
                       row.peer, row.theirs, row.unit, verdict(row));
        }
        std::fflush(stdout);
    }
}

}  // namespace

std::shared_ptr<const Sprite> opaque_sprite(Pixel size) {
    return std::make_shared<const Sprite>("opaque", Image(size, {200, 120, 40, 255}));
}

}  // namespace shatterbox

int main(int count, char** arguments) {
    shatterbox::keep_freed_memory();
    shatterbox::print_table(std::span(arguments, count).subspan(1));
}
