#pragma once

#include <string>
#include <vector>

#include "play/session.hpp"

namespace shatterbox {

/// The arguments of the `split` command that makes the shards of the player's last strike. Throws
/// an Error that says why if there are none.
std::vector<std::string> split_arguments(const Session& session);

}  // namespace shatterbox
