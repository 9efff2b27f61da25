// Prints how each level fares against its own solution and against random play.
#include <fmt/core.h>

#include <exception>

#include "formats/scene_file.hpp"
#include "support/level_trials.hpp"

namespace shatterbox {
namespace {

constexpr int kRandomTries = 100;

void survey(const std::string& source) {
    const Scene scene = load_scene(source);
    const Session solved = play_solution(scene);
    if (const std::optional<Referee>& referee = solved.referee()) {
        fmt::print("| {} | {} | {} | {:.1f} s | {} | {} |\n", scene.level->title,
                   referee->standing().words, referee->stars(),
                   solved.stage().tick() * kSecondsPerTick, seeds_won(scene),
                   random_wins(scene, kRandomTries));
    }
}

}  // namespace
}  // namespace shatterbox

int main(int count, char** arguments) try {
    const std::vector<std::string> named(arguments + 1, arguments + count);
    fmt::print(
        "| level | its solution | stars | verdict after | seeds won, of 10 | random wins, of {} "
        "|\n|---|---|---|---|---|---|\n",
        shatterbox::kRandomTries);
    std::ranges::for_each(named.empty() ? shatterbox::builtin_levels() : named, shatterbox::survey);
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
