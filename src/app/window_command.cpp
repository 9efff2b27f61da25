#include "app/window_command.hpp"

#include <random>
#include <utility>

#include "app/game.hpp"
#include "platform/files.hpp"

namespace shatterbox {

void execute(const WindowCommand& command) {
    if (!command.report.empty()) {
        check_output_file(command.report, command.force);
    }
    Scene scene = open_files(command.files);
    if (!scene.settings.has(Setting::Seed) && scene.actions.empty()) {
        const auto seeds = static_cast<unsigned>(spec_of(Setting::Seed).slider_max);
        scene.settings.set(Setting::Seed, 1 + std::random_device()() % seeds);
    }
    Session session(std::move(scene), command.settings);
    Game(session, command.paused).run();
    if (!command.report.empty()) {
        write_file(command.report, session.report());
    }
}

}  // namespace shatterbox
