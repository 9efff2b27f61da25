#pragma once

#include <string>
#include <variant>
#include <vector>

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
Command parse_command_line(const std::vector<std::string>& arguments);

}  // namespace shatterbox
