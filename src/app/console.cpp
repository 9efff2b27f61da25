#include "app/console.hpp"

#include <iostream>

#include "platform/error.hpp"
#include "platform/terminal.hpp"

namespace shatterbox {

void print_result(std::string_view text) {
    if (!(std::cout << text << std::flush)) {
        throw Error("cannot write to standard output");
    }
}

void print_message(std::string_view message) {
    std::cerr << "shatterbox: " << message << '\n';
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
        std::cerr << label_ << ": " << percent << "%\r";
    }
}

void ProgressLine::clear() const {
    if (percent_ >= 0 && error_output_is_terminal()) {
        std::cerr << "\x1b[K";
    }
}

}  // namespace shatterbox
