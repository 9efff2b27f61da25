#include "app/run_command.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "app/console.hpp"
#include "formats/scene_file.hpp"
#include "play/session.hpp"

namespace shatterbox {

void execute(const RunCommand& command) {
    std::error_code missing;
    const bool is_pipe = std::filesystem::is_fifo(command.scene, missing);
    Session session(is_pipe ? load_scene(command.scene) : open_files({command.scene}),
                    command.settings);
    const int ticks = command.ticks.value_or(session.scene().ticks);
    while (session.stage().tick() < ticks) {
        session.advance();
    }
    for (const std::string& warning : session.take_warnings()) {
        print_message(fmt::format("warning: {}: {}", command.scene, warning));
    }
    print_result(session.report());
}

}  // namespace shatterbox
