#include "platform/numbers.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

namespace shatterbox {

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::optional<double> parse_number(std::string_view text) {
    while (text.starts_with(' ') || text.starts_with('+')) {
        text.remove_prefix(1);
    }
    text = text.substr(0, text.find_last_not_of(' ') + 1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool whole_text = error == std::errc() && end == text.data() + text.size();
    return whole_text && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::vector<double> parse_numbers(std::string_view text, char separator) {
    std::vector<double> numbers;
    for (const std::string_view part : split(text, separator)) {
        const std::optional<double> number = parse_number(part);
        if (!number) {
            return {};
        }
        numbers.push_back(*number);
    }
    return numbers;
}

std::string in_units(std::int64_t bytes) {
    const bool is_large = bytes >= 999'500;
    const double count = static_cast<double>(bytes) / (is_large ? 1e6 : 1e3);
    return fmt::format("{:.{}f} {}", count, count < 10 ? 1 : 0, is_large ? "MB" : "kB");
}

}  // namespace shatterbox
