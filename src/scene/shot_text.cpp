#include "scene/shot_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "image/colour_name.hpp"
#include "platform/names.hpp"
#include "platform/numbers.hpp"
#include "scene/scene.hpp"

namespace shatterbox {
namespace {

using Numbers = std::vector<double>;

constexpr std::size_t kMostPoints = 1000;  ///< Of a ramp or a camera.

/// Such as "1:2,3:4". Each entry has from `least` to `most` numbers. Nothing if any is amiss.
std::optional<std::vector<Numbers>> parse_entries(std::string_view text, char between, char within,
                                                  std::size_t least, std::size_t most) {
    std::vector<Numbers> entries;
    if (folded(text) == kNone) {
        return entries;
    }
    for (const std::string_view entry : split(text, between)) {
        entries.push_back(parse_numbers(entry, within));
        if (entries.back().size() < least || entries.back().size() > most) {
            return std::nullopt;
        }
    }
    return entries;
}

template <class List, class Format>
std::string joined(const List& list, std::string_view between, Format format) {
    std::vector<std::string> entries(list.size());
    std::ranges::transform(list, entries.begin(), format);
    return list.empty() ? std::string(kNone) : fmt::format("{}", fmt::join(entries, between));
}

bool is_within(double value, double least, double most) {
    return value >= least && value <= most;
}

}  // namespace

std::optional<FrameSize> parse_size(std::string_view text) {
    if (folded(text) == "auto") {
        return FrameSize();
    }
    if (text.ends_with('%')) {
        const double percent = parse_number(text.substr(0, text.size() - 1)).value_or(0);
        return is_within(percent, 1, 10000) ? std::optional(FrameSize{{}, percent}) : std::nullopt;
    }
    const Numbers sides = parse_numbers(folded(text), 'x');
    if (sides.size() != 2) {
        return std::nullopt;
    }
    const Vec2 size(sides[0], sides[1]);
    const bool fits = size == glm::floor(size) &&
                      is_within(std::min(size.x, size.y), 2, kLargestClip.y) &&
                      std::max(size.x, size.y) <= kLargestClip.x;
    return fits ? std::optional(FrameSize{Pixel(size)}) : std::nullopt;
}

std::string text_of(const FrameSize& size) {
    if (size.percent > 0) {
        return fmt::format("{}%", size.percent);
    }
    return size == FrameSize() ? "auto" : fmt::format("{}x{}", size.pixels.x, size.pixels.y);
}

std::optional<Vec2> parse_offset(std::string_view text) {
    constexpr double kFarthest = 1e6;
    const Numbers xy = parse_numbers(text, ',');
    return xy.size() == 2 && std::max(std::abs(xy[0]), std::abs(xy[1])) <= kFarthest
               ? std::optional(Vec2(xy[0], xy[1]))
               : std::nullopt;
}

std::string text_of(Vec2 offset) {
    return fmt::format("{},{}", offset.x, offset.y);
}

std::optional<Backdrop> parse_backdrop(std::string_view text) {
    using enum Backdrop::Kind;
    std::error_code missing;
    const bool is_file = std::filesystem::is_regular_file(text, missing);
    if (folded(text) == "transparent") {
        return Backdrop{Colour};
    }
    if (text.empty() || (folded(text) == "room" && !is_file)) {
        return Backdrop();
    }
    if (!text.starts_with('#') || is_file) {
        return Backdrop{Picture, {}, std::string(text)};
    }
    const std::optional<Rgba> colour = colour_named(text);
    return colour ? std::optional(Backdrop{Colour, *colour}) : std::nullopt;
}

std::string text_of(const Backdrop& backdrop) {
    if (backdrop.kind == Backdrop::Kind::Colour) {
        return backdrop.transparent() ? "transparent" : name_of(backdrop.colour);
    }
    return backdrop.kind == Backdrop::Kind::Room ? "room" : backdrop.file;
}

std::optional<Ramp> parse_ramp(std::string_view text) {
    const std::optional<std::vector<Numbers>> entries = parse_entries(text, ',', ':', 2, 2);
    if (!entries || entries->size() > kMostPoints) {
        return std::nullopt;
    }
    Ramp ramp;
    for (const Numbers& entry : *entries) {
        const double earliest = ramp.points.empty() ? 0 : ramp.points.back().seconds;
        if (!is_within(entry[0], earliest, kLongestClipSeconds) ||
            !is_within(entry[1], 0, Ramp::kMostSpeed)) {
            return std::nullopt;
        }
        ramp.points.push_back({entry[0], entry[1]});
    }
    return ramp;
}

std::string text_of(const Ramp& ramp) {
    return joined(ramp.points, ",", [](const Ramp::Point& point) {
        return fmt::format("{}:{}", point.seconds, point.speed);
    });
}

std::optional<CameraMove> parse_camera(std::string_view text) {
    const std::optional<std::vector<Numbers>> entries = parse_entries(text, ',', ':', 4, 4);
    if (!entries || entries->size() > kMostPoints) {
        return std::nullopt;
    }
    CameraMove camera;
    for (const Numbers& entry : *entries) {
        const double earliest = camera.keys.empty() ? 0 : camera.keys.back().seconds;
        if (!is_within(entry[0], earliest, kLongestClipSeconds) ||
            std::max(std::abs(entry[1]), std::abs(entry[2])) > CameraMove::kMostTurn ||
            !is_within(entry[3], CameraMove::kLeastDolly, CameraMove::kMostDolly)) {
            return std::nullopt;
        }
        camera.keys.push_back({entry[0], {entry[1], entry[2], entry[3]}});
    }
    return camera;
}

std::string text_of(const CameraMove& camera) {
    return joined(camera.keys, ",", [](const CameraMove::Key& key) {
        return fmt::format("{}:{}:{}:{}", key.seconds, key.orbit.yaw, key.orbit.pitch,
                           key.orbit.dolly);
    });
}

std::optional<std::optional<Heading>> parse_light(std::string_view text) {
    if (folded(text) == "auto") {
        return std::make_optional(std::optional<Heading>());
    }
    const Numbers angles = parse_numbers(text, ',');
    if (angles.size() != 2 || std::abs(angles[0]) > 360 || std::abs(angles[1]) > 90) {
        return std::nullopt;
    }
    return Heading{angles[0], angles[1]};
}

std::string text_of(const std::optional<Heading>& light) {
    return light ? text_of(Vec2(light->azimuth, light->elevation)) : "auto";
}

std::optional<std::optional<Rgba>> parse_glow(std::string_view text) {
    const std::optional<Rgba> colour = colour_named(text);
    return colour || folded(text) == kNone ? std::make_optional(colour) : std::nullopt;
}

std::string text_of(const std::optional<Rgba>& glow) {
    return glow ? name_of(*glow) : std::string(kNone);
}

std::optional<std::optional<Rgba>> parse_fill(std::string_view text) {
    return folded(text) == "auto" ? std::make_optional(std::optional(Rgba())) : parse_glow(text);
}

std::string text_of_fill(const std::optional<Rgba>& fill) {
    return fill == Rgba() ? "auto" : text_of(fill);
}

std::optional<Range> parse_trim(std::string_view text) {
    if (folded(text) == kNone) {
        return Range();
    }
    const Numbers ends = parse_numbers(text, ',');
    return ends.size() == 2 && ends[0] >= 0 && ends[0] < ends[1] && ends[1] <= kMaxTicks
               ? std::optional(Range{ends[0], ends[1]})
               : std::nullopt;
}

std::string text_of(Range trim) {
    return trim.max > 0 ? fmt::format("{},{}", trim.min, trim.max) : std::string(kNone);
}

std::optional<std::vector<Cue>> parse_cues(std::string_view text) {
    constexpr double kFarthest = 1e6;  // Metres.
    const std::optional<std::vector<Numbers>> entries = parse_entries(text, ',', ':', 6, 7);
    if (!entries) {
        return std::nullopt;
    }
    std::vector<Cue> cues;
    for (const Numbers& entry : *entries) {
        const Cue last = cues.empty() ? Cue{0, -1} : cues.back();
        Cue cue{entry[0], entry[1], {entry[2], entry[3]}, {entry[4], entry[5]}};
        if (!is_within(cue.seconds, last.seconds, kMaxTicks) ||
            !is_within(cue.tick, last.tick, kMaxTicks) ||
            glm::length(cue.centre) + glm::length(cue.extent) > kFarthest ||
            std::min(cue.extent.x, cue.extent.y) < 1 / kFarthest ||
            (entry.size() > 6 && !is_within(entry[6], 0, kMaxTicks))) {
            return std::nullopt;
        }
        cue.actions = entry.size() > 6 ? static_cast<std::size_t>(entry[6]) : kAllActions;
        cues.push_back(cue);
    }
    return cues;
}

std::string text_of(const std::vector<Cue>& cues) {
    return joined(cues, ",", [](const Cue& cue) {
        return fmt::format("{}:{}:{}:{}:{}:{}{}", cue.seconds, cue.tick, cue.centre.x, cue.centre.y,
                           cue.extent.x, cue.extent.y,
                           cue.actions == kAllActions ? "" : fmt::format(":{}", cue.actions));
    });
}

std::optional<std::vector<Pixel>> parse_points(std::string_view text) {
    const std::optional<std::vector<Numbers>> entries = parse_entries(text, ';', ',', 2, 2);
    if (!entries) {
        return std::nullopt;
    }
    std::vector<Pixel> points;
    for (const Numbers& entry : *entries) {
        points.push_back(pixel_at({entry[0], entry[1]}));
    }
    return points;
}

std::string text_of(const std::vector<Pixel>& points) {
    return joined(points, ";", [](Pixel point) { return text_of(Vec2(point)); });
}

std::optional<Without> parse_without(std::string_view text) {
    Without without;
    for (const std::string_view name : split(text, ',')) {
        if (const std::optional<std::size_t> index = match_name(name, names_in(kLookSwitches))) {
            without.look.*kLookSwitches[*index].member = false;
        } else if (folded(name) == kNone) {
            without = Without::exactly({});
        } else {
            return std::nullopt;
        }
    }
    return without;
}

std::string text_of(const Without& without) {
    std::vector<std::string_view> names(without.clears ? 1 : 0, kNone);
    for (const LookSwitch& part : kLookSwitches) {
        if (!(without.look.*part.member)) {
            names.push_back(part.name);
        }
    }
    return joined(names, ",", [](std::string_view name) { return std::string(name); });
}

// A k is 1,000 and not 1,024, so that the file is within a site's limit whichever that means.
std::optional<std::int64_t> parse_bytes(std::string_view text) {
    constexpr double kMostBytes = 1e13;
    std::string number = folded(text);
    if (number == kNone) {
        return 0;
    }
    if (number.ends_with('b')) {
        number.pop_back();
    }
    double unit = 1;
    if (const std::size_t power =
            number.empty() ? std::string::npos : std::string_view("kmg").find(number.back());
        power != std::string::npos) {
        unit = std::pow(1000, power + 1);
        number.pop_back();
    }
    const double bytes = std::round(parse_number(number).value_or(0) * unit);
    return is_within(bytes, 1, kMostBytes) ? std::optional(static_cast<std::int64_t>(bytes))
                                           : std::nullopt;
}

std::string text_of(std::int64_t bytes) {
    if (bytes == 0) {
        return std::string(kNone);
    }
    if (bytes % 1'000'000 == 0) {
        return fmt::format("{}M", bytes / 1'000'000);
    }
    return bytes % 1000 == 0 ? fmt::format("{}k", bytes / 1000) : std::to_string(bytes);
}

std::optional<double> parse_fps(std::string_view text) {
    constexpr double kRounding = 0.005;  // 23.976 is also written 23.98.
    const Numbers fraction = parse_numbers(text, '/');
    if (fraction.empty() || fraction.size() > 2 || fraction.back() == 0) {
        return std::nullopt;
    }
    const double fps = fraction[0] / (fraction.size() == 2 ? fraction[1] : 1);
    for (const double broadcast : {24000.0 / 1001, 30000.0 / 1001, 60000.0 / 1001}) {
        if (std::abs(fps - broadcast) < kRounding) {
            return broadcast;
        }
    }
    return fps == std::floor(fps) && is_within(fps, 1, 240) ? std::optional(fps) : std::nullopt;
}

std::string text_of_fps(double fps) {
    return fmt::format("{:.5g}", fps);
}

}  // namespace shatterbox
