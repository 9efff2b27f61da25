#pragma once

#include <string>
#include <string_view>

#include "formats/json.hpp"
#include "scene/scene.hpp"

namespace shatterbox {

// A shared level is one file that carries its pictures. It comes from anyone, so it may name no
// other file, and has limits far below a scene's.

constexpr std::size_t kMaxSharedBytes = std::size_t{64} << 20U;
constexpr std::int64_t kMaxSharedPixels = 48'000'000;
constexpr std::size_t kMaxSharedObjects = 300;
constexpr std::size_t kMaxSharedMoves = 5000;  ///< In its solution. A drag of a slider is many.
constexpr std::size_t kMaxSharedWords = 400;   ///< Bytes.
constexpr JsonLimits kSharedJson{
    .values = 150'000, .list_length = kMaxSharedMoves, .text_bytes = kMaxSharedWords};

/// For decoding all of its pictures.
constexpr WorkLimits kSharedDecoding{.set_up = 2.5e9};
/// In the window, where it may be played for as long as the player likes.
constexpr WorkLimits kSharedPlay{.at_once = 1e9, .each_tick = 80e6, .bytes = 256e6};
/// Where nobody is at the controls: as it is opened, checked or run by a command.
constexpr WorkLimits kSharedUnattended{.set_up = 1.5e9,
                                       .at_once = kSharedPlay.at_once,
                                       .each_tick = kSharedPlay.each_tick,
                                       .in_all = 6e9,
                                       .bytes = kSharedPlay.bytes};

/// Throws an Error that names `file` and the limit that a number in the scene is beyond.
void check_shared_limits(const Scene& scene, const std::string& file);

/// Checks the limits and the work of setting it up, and gives the scene the limits of its play.
/// Throws Error.
void admit_shared_level(Scene& scene, const std::string& file);

/// Opens `text` as its receiver would, and plays its solution. Throws an Error that names `file` if
/// either would be refused.
void check_shared_text(std::string_view text, const std::string& file);

/// For a command that plays the scene. If it is a shared level, its work in all is limited too.
Scene unattended(Scene scene);

}  // namespace shatterbox
