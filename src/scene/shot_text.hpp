#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/shot.hpp"

namespace shatterbox {

// The values of a shot as people type them. Each `parse` gives nothing for text that is not
// allowed, and takes back exactly what its `text_of` gives.

constexpr std::string_view kNone = "none";

std::optional<FrameSize> parse_size(std::string_view text);
std::string text_of(const FrameSize& size);

std::optional<Vec2> parse_offset(std::string_view text);
std::string text_of(Vec2 offset);

/// A picture is only named, and not loaded.
std::optional<Backdrop> parse_backdrop(std::string_view text);
std::string text_of(const Backdrop& backdrop);

std::optional<Ramp> parse_ramp(std::string_view text);
std::string text_of(const Ramp& ramp);

std::optional<CameraMove> parse_camera(std::string_view text);
std::string text_of(const CameraMove& camera);

/// "auto" is allowed, and gives no heading.
std::optional<std::optional<Heading>> parse_light(std::string_view text);
std::string text_of(const std::optional<Heading>& light);

/// "none" is allowed, and gives no colour.
std::optional<std::optional<Rgba>> parse_glow(std::string_view text);
std::string text_of(const std::optional<Rgba>& glow);

std::optional<std::optional<Rgba>> parse_fill(std::string_view text);
std::string text_of_fill(const std::optional<Rgba>& fill);

std::optional<Range> parse_trim(std::string_view text);
std::string text_of(Range trim);

std::optional<std::vector<Cue>> parse_cues(std::string_view text);
std::string text_of(const std::vector<Cue>& cues);

std::optional<std::vector<Pixel>> parse_points(std::string_view text);
std::string text_of(const std::vector<Pixel>& points);

/// From the names of what is off.
std::optional<Without> parse_without(std::string_view text);
std::string text_of(const Without& without);

std::optional<std::int64_t> parse_bytes(std::string_view text);
std::string text_of(std::int64_t bytes);

/// A broadcast rate is its exact fraction.
std::optional<double> parse_fps(std::string_view text);
std::string text_of_fps(double fps);

}  // namespace shatterbox
