#pragma once

#include <csetjmp>

namespace shatterbox {

/// Runs `calls` into a C library that reports a fault by jumping to `landing`, and says whether
/// they finished. The jump runs no destructor, so `calls` must own nothing that has one.
template <class Calls>
bool finishes(std::jmp_buf& landing, const Calls& calls) {
    if (setjmp(landing) != 0) {
        return false;
    }
    calls();
    return true;
}

}  // namespace shatterbox
