#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer gives the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace shatterbox {

/// An assertion that stays on in optimised builds.
inline void require(bool holds, const char* what) {
    if (!holds) {
        std::fprintf(stderr, "Expected that %s\n", what);
        std::abort();
    }
}

}  // namespace shatterbox
