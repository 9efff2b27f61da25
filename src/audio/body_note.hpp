#pragma once

#include <cstddef>

#include "audio/note.hpp"
#include "frame/excitation.hpp"

namespace shatterbox {

/// How a body is touched.
struct Touching {
    double amplitude = 0;
    double sharpness = 1;  ///< Times the highest pitch that a knock on its material stirs.
    double damping = 0;    ///< A second's share of the ring that whatever touches it takes.
    std::size_t most_partials = 0;
};

/// The excitation's body, touched once. The body decides the pitches, and the excitation's moment
/// how strong each is, as the place of the touch would.
Note note_of_body(const Excitation& excitation, const Touching& touching);

}  // namespace shatterbox
