#pragma once

#include <span>
#include <string>
#include <variant>

#include "app/record_command.hpp"
#include "app/run_command.hpp"
#include "app/split_command.hpp"
#include "app/window_command.hpp"

namespace shatterbox {

/// Help or the version.
struct PrintCommand {
    std::string text;
};

using Command = std::variant<PrintCommand, WindowCommand, SplitCommand, RunCommand, RecordCommand>;

/// `arguments` start with the program's name. Throws UsageError.
Command parse_command_line(std::span<const char* const> arguments);

}  // namespace shatterbox
