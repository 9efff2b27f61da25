#pragma once

#include <memory>
#include <optional>

#include "record/clip_format.hpp"
#include "record/palette.hpp"
#include "record/sinks/frame_sink.hpp"

namespace shatterbox {

/// For a GIF, a WebP or an APNG. With a palette, which a GIF must have, it keeps to those colours.
std::unique_ptr<FrameSink> make_animation_sink(const ClipSpec& spec, std::optional<Palette> palette,
                                               const std::filesystem::path& scratch);

}  // namespace shatterbox
