#pragma once

#include <memory>

namespace shatterbox {

template <class Type, auto release>
struct Releaser {
    // NOLINTNEXTLINE(cppcoreguidelines-no-malloc): this is the RAII that the check asks for.
    void operator()(Type* owned) const { release(owned); }
};

/// Something of a C library's, with the function that releases it.
template <class Type, auto release>
using Owned = std::unique_ptr<Type, Releaser<Type, release>>;

}  // namespace shatterbox
