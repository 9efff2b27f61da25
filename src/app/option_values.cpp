#include "app/option_values.hpp"

#include <fmt/core.h>

#include "platform/error.hpp"
#include "platform/numbers.hpp"

namespace shatterbox {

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
    const std::vector<double> numbers = parse_numbers(text, separator);
    if (numbers.size() != 2) {
        throw UsageError(fmt::format("{} must be {}, not \"{}\"", flag, example, text));
    }
    return {numbers[0], numbers[1]};
}

void parse_option(const ShotOption& option, std::string text, Shot& shot) {
    const std::string typed = text;
    if (const bool repeats = option.spec.key == "at" || option.spec.key == "without";
        repeats && option.given(shot)) {
        text = option.text(shot) + option.between + text;
    }
    if (!option.parse(shot, text)) {
        throw UsageError(
            fmt::format("{} must be {}, not \"{}\"", option.spec.flag(), option.allowed, typed));
    }
}

}  // namespace shatterbox
