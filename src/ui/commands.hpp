#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "geometry/vec.hpp"
#include "ui/command_id.hpp"
#include "ui/widgets/notices.hpp"

namespace shatterbox {

struct Shortcut {
    int key = 0;  ///< An SDL key code, or 0 for none.
    bool control = false;
    bool shift = false;

    [[nodiscard]] std::string name() const;
    bool operator==(const Shortcut&) const = default;
};

/// Something that the player can ask for. Its menu item, its key and its line in the list of keys
/// all come from one entry of the table in command_table.cpp.
struct UiCommand {
    CommandId id{};
    std::string_view menu;  ///< Empty if it has only a key or a button.
    const char* label = "";
    Shortcut shortcut{};
    std::function<void()> run{};    ///< May throw Error.
    std::function<bool()> is_on{};  ///< For a switch.
    std::function<bool()> available_if{};
    bool repeats = false;  ///< While its key is held.

    /// As a sentence.
    [[nodiscard]] std::string with_key(std::string_view help) const;
    [[nodiscard]] bool on() const { return is_on && is_on(); }
    [[nodiscard]] bool available() const { return !available_if || available_if(); }
};

/// A command may replace the document that a panel is drawing, so panels only ask for it, and it
/// runs once they are drawn.
class Commands {
public:
    explicit Commands(std::vector<UiCommand> table) : table_(std::move(table)) {}

    [[nodiscard]] std::span<const UiCommand> all() const { return table_; }
    /// Gives the command's first entry. One that has two keys has a second.
    [[nodiscard]] const UiCommand& entry(CommandId command) const;

    void ask(const UiCommand& command);
    void ask(CommandId command) { ask(entry(command)); }
    void ask(std::function<void()> task) { asked_.push_back(std::move(task)); }
    /// What they throw becomes a notice. Each is followed by `after`.
    void run_asked(Notices& notices, const std::function<void()>& after);

    /// Asks for the command, is lit while it is on, and has its key in the tooltip.
    void button(const char* label, CommandId command, Vec2 size, std::string_view help,
                bool lit = false);

private:
    std::vector<UiCommand> table_;
    std::vector<std::function<void()>> asked_;
};

}  // namespace shatterbox
