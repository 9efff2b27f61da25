#pragma once

#include <filesystem>
#include <string>

#include "record/clip_format.hpp"

namespace shatterbox {

/// Asks ffmpeg which encoders it has, and gives the spec the best for its format, with a note if
/// those are not the usual ones. Throws an Error that says what to do.
void choose_codecs(ClipSpec& spec);

/// The output options for those, as words with spaces between them.
std::string codec_options(const ClipSpec& spec);

}  // namespace shatterbox
