// Prints how each level fares against its own solution and against random play.
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "formats/builtin_scenes.hpp"
#include "formats/scene_file.hpp"
#include "support/level_trials.hpp"

namespace shatterbox {
namespace {

void survey(const std::string& source, int tries) {
    const Scene scene = load_scene(source);
    const Session solved = play_solution(scene);
    std::string unsteady;
    for (int seed = 1; seed <= 10; ++seed) {
        unsteady += std::to_string(stars_of(play_unsteadily(scene, seed)));
    }
    if (const std::optional<Referee>& referee = solved.referee()) {
        fmt::print("| {} | {} | {} | {:.1f} s | {} | {} |\n", scene.level->title,
                   referee->standing().words, referee->stars(),
                   solved.stage().tick() * kSecondsPerTick, unsteady, random_wins(scene, tries));
        std::fflush(stdout);
    }
}

}  // namespace
}  // namespace shatterbox

int main(int count, char** arguments) try {
    std::vector<std::string> named(arguments + 1, arguments + count);
    int tries = 100;
    if (named.size() > 1 && named[0] == "--tries") {
        tries = std::stoi(named[1]);
        named.erase(named.begin(), named.begin() + 2);
    }
    fmt::print(
        "| level | its solution | stars | verdict after | stars unsteadily, by seed | random wins, "
        "of {} "
        "|\n|---|---|---|---|---|---|\n",
        tries);
    for (const std::string& source : named.empty() ? shatterbox::builtin_levels() : named) {
        shatterbox::survey(source, tries);
    }
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
