#pragma once

#include "app/record_command.hpp"
#include "app/run_command.hpp"
#include "app/split_command.hpp"
#include "record/take.hpp"

namespace shatterbox {

// Every command takes every setting. These warn of the flags that were given and change nothing.

void warn_of_unused(const SplitCommand& command);
void warn_of_unused(const RunCommand& command);
void warn_of_unused(const RecordCommand& command, const Take& take);

}  // namespace shatterbox
