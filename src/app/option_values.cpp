#include "app/option_values.hpp"

#include <fmt/core.h>

#include <charconv>

#include "platform/error.hpp"
#include "record/clip_format.hpp"

namespace shatterbox {
namespace {

std::optional<double> parse_number(std::string_view text) {
    while (text.starts_with(' ') || text.starts_with('+')) {
        text.remove_prefix(1);
    }
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool whole_text = error == std::errc() && end == text.data() + text.size();
    return whole_text && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

}  // namespace

double parse_setting(const SettingSpec& spec, const std::string& text) {
    if (const std::optional<double> named = spec.value_named(text);
        named && (*named != kUnset || spec.id != Setting::Count)) {
        return *named;
    }
    const std::optional<double> number = parse_number(text);
    if (!number || !spec.allows(*number)) {
        throw UsageError(
            fmt::format("{} must be {}, not \"{}\"", spec.flag(), spec.allowed(), text));
    }
    return *number;
}

Vec2 parse_pair(std::string_view flag, std::string_view text, char separator,
                std::string_view example) {
    const std::size_t middle = text.find(separator);
    const std::optional<double> x = parse_number(text.substr(0, middle));
    const std::optional<double> y =
        middle == std::string_view::npos ? std::nullopt : parse_number(text.substr(middle + 1));
    if (!x || !y) {
        throw UsageError(fmt::format("{} must be {}, not \"{}\"", flag, example, text));
    }
    return {*x, *y};
}

Pixel parse_clip_size(std::string_view text) {
    const std::string allowed = fmt::format("WxH in whole pixels, from 2x2 to {0}x{1} or {1}x{0}",
                                            kLargestClip.x, kLargestClip.y);
    const Vec2 size = parse_pair("--size", text, 'x', allowed);
    const double shorter = std::min(size.x, size.y);
    if (size != glm::floor(size) || shorter < 2 || shorter > kLargestClip.y ||
        std::max(size.x, size.y) > kLargestClip.x) {
        throw UsageError(fmt::format("--size must be {}, not \"{}\"", allowed, text));
    }
    return {size};
}

}  // namespace shatterbox
