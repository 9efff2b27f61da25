#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace shatterbox {

/// The `name` of each entry of a table.
template <class Table>
std::vector<std::string_view> names_in(const Table& table) {
    std::vector<std::string_view> names;
    names.reserve(table.size());
    for (const auto& entry : table) {
        names.push_back(entry.name);
    }
    return names;
}

/// The form in which names are compared: in lower case, with accents joined to their letters, and
/// without the spaces around it.
std::string folded(std::string_view name);

/// At most `bytes` of UTF-8, with no letter cut in two: Windows has no such file name.
std::string shortened(std::string_view text, std::size_t bytes);

/// The index of the name that is `typed`, or else of the only one that folds to the same.
std::optional<std::size_t> match_name(std::string_view typed,
                                      std::span<const std::string_view> names);

/// The name that `typed` is most likely a misspelling of, if any is near.
std::optional<std::string_view> nearest_name(std::string_view typed,
                                             std::span<const std::string_view> names);

/// "; did you mean NAME?", or nothing if no name is near.
std::string suggestion(std::string_view typed, std::span<const std::string_view> names);

}  // namespace shatterbox
