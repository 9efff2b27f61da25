#include "app/run_command.hpp"

#include "app/console.hpp"
#include "app/unused_flags.hpp"
#include "formats/scene_file.hpp"
#include "formats/shared_level.hpp"
#include "platform/error.hpp"
#include "play/layout.hpp"
#include "play/session.hpp"

namespace shatterbox {

void execute(const RunCommand& command) {
    const bool of_scene = names_a_scene(command.scene);
    Scene scene = command.settings.with_preset(command.settings.with_crack_map(
        of_scene ? unattended(load_scene(command.scene))
                 : open_files({command.scene}, command.settings.picture),
        !of_scene));
    warn_of_unused(command);
    Session session(
        command.solution ? with_solution(std::move(scene), command.scene) : std::move(scene),
        command.settings.flags);
    if (command.solution && !command.ticks) {
        play_to_verdict(session);
    }
    const int ticks = command.ticks.value_or(session.scene().ticks);
    while (session.stage().tick() < ticks && !session.stage().halt_cause()) {
        session.advance();
    }
    if (const std::optional<std::string>& cause = session.stage().halt_cause()) {
        throw Error(command.scene + ": " + *cause);
    }
    print_warnings(session.take_warnings());
    print_result(session.report());
}

}  // namespace shatterbox
