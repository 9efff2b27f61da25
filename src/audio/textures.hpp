#pragma once

#include "audio/note.hpp"
#include "frame/excitation.hpp"

namespace shatterbox {

/// For an excitation of a kind that lasts.
Texture texture_of(const Excitation& excitation);

}  // namespace shatterbox
