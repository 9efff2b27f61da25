#pragma once

#include <span>
#include <string>
#include <string_view>

#include "ui/workbench.hpp"

namespace shatterbox {

struct Shortcut {
    int key = 0;  ///< An SDL key code, or 0 for none.
    bool control = false;
    bool shift = false;

    [[nodiscard]] std::string name() const;
    bool operator==(const Shortcut&) const = default;
};

/// Something that the player can ask for. Its menu item, its key and its line in the list of keys
/// all come from one entry of the table in commands.cpp.
struct UiCommand {
    std::string_view menu;
    const char* label = "";
    Shortcut shortcut{};
    void (*run)(Workbench&) = nullptr;          ///< May throw Error.
    bool (*is_on)(const Workbench&) = nullptr;  ///< For a switch.
    bool repeats = false;                       ///< While its key is held.
    bool sandbox_only = false;

    [[nodiscard]] bool is_available(const Workbench& bench) const {
        return !sandbox_only || !bench.challenge;
    }
};

std::span<const UiCommand> ui_commands();

/// By its label, which must be in the table.
const UiCommand& ui_command(std::string_view label);

void run_command(const UiCommand& command, Workbench& bench);

std::filesystem::path preset_folder();

/// In place of all the sliders that the player has moved.
void use_preset(Workbench& bench, const Settings& preset);

}  // namespace shatterbox
