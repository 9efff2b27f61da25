#include "app/console.hpp"

#include <fmt/core.h>

#include "platform/error.hpp"
#include "platform/terminal.hpp"

namespace shatterbox {

void print_result(std::string_view text) {
    if (!write_to(Stream::Output, text)) {
        throw Error("cannot write to standard output");
    }
}

void print_message(std::string_view message) {
    write_to(Stream::Errors, fmt::format("shatterbox: {}\n", message));
}

void print_warnings(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) {
        print_message("warning: " + warning);
    }
}

// The cursor goes back to the line's start, so a message that comes next writes over it.
void ProgressLine::show(double share) {
    const auto percent = static_cast<int>(100 * share);
    if (std::exchange(percent_, percent) != percent && error_output_is_terminal()) {
        write_to(Stream::Errors, fmt::format("{}: {}%\r", label_, percent));
    }
}

void ProgressLine::clear() const {
    if (percent_ >= 0 && error_output_is_terminal()) {
        write_to(Stream::Errors, std::string(label_.size() + sizeof ": 100%", ' ') + '\r');
    }
}

}  // namespace shatterbox
