#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace shatterbox {

/// Joins the terminal that started the program, if any, and gives the arguments in UTF-8. From then
/// on a write to a closed pipe, or past the file size limit, fails and does not end the program.
std::vector<std::string> join_terminal(int count, const char* const* arguments);

enum class Stream : std::uint8_t { Output, Errors };

/// False if it fails.
bool write_to(Stream stream, std::string_view text);

bool error_output_is_terminal();
/// Whether it was started from the desktop, where nobody reads standard error.
bool errors_need_a_box();

/// Drops what libraries print meanwhile. The task must not throw.
void without_error_output(const std::function<void()>& task);

}  // namespace shatterbox
