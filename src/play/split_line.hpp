#pragma once

#include <string>
#include <vector>

#include "play/session.hpp"

namespace shatterbox {

/// The arguments of the `split` command that makes the shards of the player's last strike. Throws
/// an Error that says why if there are none.
std::vector<std::string> split_arguments(const Session& session);

/// As one line to paste into a POSIX shell. We never run it.
std::string quote_for_shell(const std::vector<std::string>& arguments);

}  // namespace shatterbox
