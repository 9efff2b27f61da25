#pragma once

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

}  // namespace shatterbox
