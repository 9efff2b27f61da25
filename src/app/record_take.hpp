#pragma once

#include "app/record_command.hpp"
#include "record/take.hpp"

namespace shatterbox {

/// What the command's file, preset and flags come to, with a warning for each flag that does
/// nothing. Its shot has the output and its format. Throws UsageError and Error.
Take take_of(const RecordCommand& command);

}  // namespace shatterbox
