#include "ui/commands.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {

std::string Shortcut::name() const {
    return key == 0 ? ""
                    : std::string(control ? "Ctrl+" : "") + (shift ? "Shift+" : "") +
                          SDL_GetKeyName(key);
}

std::string UiCommand::with_key(std::string_view help) const {
    return shortcut.key == 0 ? fmt::format("{}.", help)
                             : fmt::format("{} ({}).", help, shortcut.name());
}

const UiCommand& Commands::entry(CommandId command) const {
    return table_.at(std::ranges::find(table_, command, &UiCommand::id) - table_.begin());
}

void Commands::ask(const UiCommand& command) {
    ask([&command] {
        if (command.available()) {
            command.run();
        }
    });
}

void Commands::run_asked(Notices& notices, const std::function<void()>& after) {
    for (const std::function<void()>& task : std::exchange(asked_, {})) {
        notices.attempt(task);
        after();
    }
}

void Commands::button(const char* label, CommandId command, Vec2 size, std::string_view help,
                      bool lit) {
    const UiCommand& chosen = entry(command);
    ImGui::BeginDisabled(!chosen.available());
    if (lit_button(label, lit || chosen.on(), to_imgui(size))) {
        ask(chosen);
    }
    ImGui::EndDisabled();
    tooltip(chosen.with_key(help));
}

}  // namespace shatterbox
