#include "platform/names.hpp"
#include <fmt/core.h>
#include <algorithm>
#include <numeric>

#include "platform/utf8.hpp"

namespace shatterbox {
namespace {

/// Letters to add, drop, change or swap with a neighbour to turn one into the other.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::vector<std::size_t>> rows(a.size() + 1,
                                               std::vector<std::size_t>(b.size() + 1));
    std::iota(rows[0].begin(), rows[0].end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        rows[i][0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            rows[i][j] = std::min({rows[i - 1][j] + 1, rows[i][j - 1] + 1,
                                   rows[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                rows[i][j] = std::min(rows[i][j], rows[i - 2][j - 2] + 1);
            }
        }
    }
    return rows.back().back();
}

}  // namespace

std::string folded(std::string_view name) {
    name.remove_prefix(std::min(name.size(), name.find_first_not_of(' ')));
    name = name.substr(0, name.find_last_not_of(' ') + 1);
    // Every key of a scene comes through here, and nearly all have nothing to fold.
    const bool is_plain = std::ranges::all_of(
        name, [](unsigned char letter) { return letter < 'A' || (letter > 'Z' && letter < 0x80); });
    return is_plain ? std::string(name) : normalised_and_case_folded(name);
}

std::string shortened(std::string_view text, std::size_t bytes) {
    while (bytes > 0 && bytes < text.size() && (text[bytes] & 0xc0) == 0x80) {
        --bytes;
    }
    return std::string(text.substr(0, bytes));
}

std::optional<std::size_t> match_name(std::string_view typed,
                                      std::span<const std::string_view> names) {
    if (const auto exact = std::ranges::find(names, typed); exact != names.end()) {
        return exact - names.begin();
    }
    const std::string wanted = folded(typed);
    const auto found = std::ranges::find(names, wanted, folded);
    if (found == names.end() ||
        std::ranges::find(found + 1, names.end(), wanted, folded) != names.end()) {
        return std::nullopt;
    }
    return found - names.begin();
}

std::optional<std::string_view> nearest_name(std::string_view typed,
                                             std::span<const std::string_view> names) {
    constexpr std::size_t kLongest = 64;  // The cost is the product of the two lengths.
    constexpr std::size_t kLettersPerSlip = 3;
    const std::string wanted = folded(typed.substr(0, kLongest));
    std::optional<std::string_view> nearest;
    std::size_t least = wanted.size() / kLettersPerSlip + 1;
    for (const std::string_view name : names) {
        if (const std::size_t distance = edit_distance(wanted, folded(name.substr(0, kLongest)));
            distance < least) {
            least = distance;
            nearest = name;
        }
    }
    return nearest;
}

std::string suggestion(std::string_view typed, std::span<const std::string_view> names) {
    const std::optional<std::string_view> nearest = nearest_name(typed, names);
    return nearest ? fmt::format("; did you mean \"{}\"?", *nearest) : "";
}

}  // namespace shatterbox
