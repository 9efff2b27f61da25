#include "platform/safe_names.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "platform/bytes.hpp"
#include "platform/names.hpp"
#include "platform/utf8.hpp"

namespace shatterbox {
namespace {

constexpr std::size_t kLongestSafeName = 120;  ///< Bytes. It leaves room for what is put around it.

/// Windows takes these for devices, whatever follows a dot.
bool names_a_device(std::string_view name) {
    const std::string stem = folded(name.substr(0, name.find('.')));
    return (stem.size() == 3 && has_signature(stem, "con|prn|aux|nul")) ||
           (stem.size() == 4 && has_signature(stem, "com|lpt") && stem[3] >= '0' && stem[3] <= '9');
}

}  // namespace

std::string safe_file_name(std::string_view words) {
    constexpr std::string_view kForbidden = "/\\:*?\"<>|\x7f";
    std::string name = shortened(without_invisibles(composed(words)), kLongestSafeName);
    std::ranges::replace_if(
        name,
        [&](unsigned char letter) {
            return letter < ' ' ||
                   kForbidden.find(static_cast<char>(letter)) != std::string_view::npos;
        },
        '_');
    // A dash would be taken for a flag by the next program.
    name.erase(0, name.find_first_not_of(". -~"));
    name.erase(name.find_last_not_of(". ") + 1);
    return name.empty() || names_a_device(name) ? "_" + name : name;
}

std::string DistinctNames::claim(const std::string& name) {
    std::string distinct = name;
    for (int number = 2; !taken_.insert(folded(distinct)).second; ++number) {
        distinct = fmt::format("{}-{}", name, number);
    }
    return distinct;
}

}  // namespace shatterbox
