#pragma once

#include <set>
#include <string>
#include <string_view>

namespace shatterbox {

/// Makes any words into the name of a file that every system allows. It is never empty or hidden,
/// and names no other folder.
std::string safe_file_name(std::string_view words);

/// Gives out names that differ, also on a disk that ignores letter case and the spelling of
/// accents.
class DistinctNames {
public:
    /// The name itself, or else that with a number after it.
    std::string claim(const std::string& name);

private:
    std::set<std::string> taken_;
};

}  // namespace shatterbox
