#pragma once

#include <optional>
#include <string>

#include "record/take.hpp"

namespace shatterbox {

/// A note for the user, if the take's script is all strikes and crumbles and none of them can break
/// anything. It does not play the take, so it is quick.
std::optional<std::string> why_nothing_breaks(const Take& take);

}  // namespace shatterbox
