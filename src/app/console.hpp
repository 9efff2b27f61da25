#pragma once

#include <string_view>

namespace shatterbox {

/// To standard output. Throws Error if it cannot be written.
void print_result(std::string_view text);

/// One line to standard error.
void print_message(std::string_view message);

}  // namespace shatterbox
