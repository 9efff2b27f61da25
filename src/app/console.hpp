#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace shatterbox {

/// To standard output. Throws Error if it cannot be written.
void print_result(std::string_view text);

/// One line to standard error.
void print_message(std::string_view message);

void print_warnings(const std::vector<std::string>& warnings);

/// A percentage on standard error, if that is a terminal.
class ProgressLine {
public:
    explicit ProgressLine(std::string label) : label_(std::move(label)) {}

    void show(double share);
    void clear() const;

private:
    std::string label_;
    int percent_ = -1;
};

}  // namespace shatterbox
