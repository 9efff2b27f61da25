#pragma once

#include <memory>

#include "record/clip_format.hpp"
#include "record/palette.hpp"
#include "record/sinks/frame_sink.hpp"

namespace shatterbox {

/// For frames or a sheet. Throws Error if files that we write are there and `force` is off, and
/// UsageError if the sheet would be too large.
void check_png_output(const ClipSpec& spec);

/// Nothing unless it is a sheet that does not fit one page as it was asked for.
std::optional<std::string> note_on_pages(const ClipSpec& spec);

/// With a palette, it keeps to those colours.
std::unique_ptr<FrameSink> make_png_sink(const ClipSpec& spec, std::optional<Palette> palette);

}  // namespace shatterbox
