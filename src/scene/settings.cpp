#include "scene/settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "fracture/crumble_mesh.hpp"
#include "fracture/pattern.hpp"
#include "platform/names.hpp"
#include "scene/fragment_type.hpp"
#include "scene/material.hpp"
#include "scene/room.hpp"

namespace shatterbox {
namespace {

constexpr std::string_view kAutomaticName = "auto";

constexpr std::string_view kUnsetName = "default";

std::vector<std::string_view> pattern_names() {
    return names_in(patterns());
}

std::vector<std::string_view> switch_names() {
    return {"false", "true"};
}

std::vector<std::string_view> weight_names() {
    return {"sheet", "solid"};
}

std::vector<std::string_view> side_names() {
    return {"point", "left", "right", "top", "bottom"};
}

using enum SettingGroup;

// clang-format off
constexpr auto kSpecs = std::to_array<SettingSpec>({
    {.id = Setting::Cracks, .key = "cracks", .label = "Cracks", .group = Cracks,
     .whole = true, .min = 1, .max = 64, .initial = 5,
     .help = "Cracks from the strike. A single crack runs both ways."},
    {.id = Setting::Bend, .key = "bend", .label = "Bend", .group = Cracks, .unit = "°",
     .min = 0, .max = 45, .initial = 15,
     .help = "The largest turn that a crack takes at each segment. 0 makes straight cracks."},
    {.id = Setting::Shards, .key = "shards", .label = "Shards", .group = Cracks,
     .whole = true, .min = 2, .max = 50000, .initial = kAutomatic, .slider_max = 2500,
     .help = "About how many one strike makes. Automatic leaves it to the cracks."},
    {.id = Setting::Burst, .key = "burst", .label = "Burst", .group = World, .unit = "m/s",
     .min = 0, .max = 20, .initial = 2,
     .help = "Speed added to each shard, away from the strike."},
    {.id = Setting::BurstSpin, .key = "burst_spin", .label = "Spin", .group = World, .unit = "°/s",
     .min = 0, .max = 3600, .initial = 0, .slider_max = 1500,
     .help = "The typical spin that a break adds. Above 0, speed varies too; small shards get most of both."},
    {.id = Setting::Tumble, .key = "tumble", .label = "Tumble", .group = World,
     .min = 0, .max = 1, .initial = 0,
     .help = "The share of a break that flies toward or away from you, and heaps up on ledges and the floor."},
    {.id = Setting::PushX, .key = "push_x", .label = "Push right", .group = World, .unit = "m/s",
     .min = -100, .max = 100, .initial = 0, .slider_min = -30, .slider_max = 30,
     .help = "How fast the blow was going to the right. Shards near the strike get most of it."},
    {.id = Setting::PushY, .key = "push_y", .label = "Push up", .group = World, .unit = "m/s",
     .min = -100, .max = 100, .initial = 0, .slider_min = -30, .slider_max = 30,
     .help = "How fast the blow was going upward. Shards near the strike get most of it."},
    {.id = Setting::PushZ, .key = "push_z", .label = "Push at you", .group = World, .unit = "m/s",
     .min = -100, .max = 100, .initial = 0, .slider_min = -30, .slider_max = 30,
     .help = "How fast the blow was going toward you. Shards near the strike can fly past the lens."},
    {.id = Setting::Gravity, .key = "gravity", .label = "Gravity", .group = World, .unit = "m/s²",
     .min = -100, .max = 100, .initial = 9.81, .slider_min = -10, .slider_max = 30,
     .help = "Downward acceleration. Below 0, things fall up."},
    {.id = Setting::Stress, .key = "stress", .label = "Stress", .group = World, .choices = switch_names,
     .help = "Loads and blows break a piece where they strain it most, and only as far as they can."},
    {.id = Setting::Strength, .key = "strength", .label = "Strength", .group = World,
     .min = 0.01, .max = 100, .initial = 1, .slider_min = 0.1, .slider_max = 10,
     .help = "Multiplies the strength of every material."},
    {.id = Setting::Room, .key = "room", .label = "Room", .group = World, .choices = room_names,
     .help = "The walls, the floor, the light and the echo. The terrace has the least echo, and the cellar the most."},
    {.id = Setting::CrackTime, .key = "crack_time", .label = "Cracks run for", .group = Timing, .unit = "s",
     .min = 0, .max = 10, .initial = 0, .slider_max = 2,
     .help = "How long the cracks take to run from the strike to the rim."},
    {.id = Setting::CrackHold, .key = "crack_hold", .label = "It holds for", .group = Timing, .unit = "s",
     .min = 0, .max = 10, .initial = 0, .slider_max = 2,
     .help = "How long the cracked piece then stays together."},
    {.id = Setting::ReleaseTime, .key = "release_time", .label = "It falls apart in", .group = Timing, .unit = "s",
     .min = 0, .max = 10, .initial = 0, .slider_max = 2,
     .help = "From the first shard letting go, at the strike, to the last, at the rim."},
    {.id = Setting::Chips, .key = "chips", .label = "Chips", .group = Fine,
     .whole = true, .min = 0, .max = 1000, .initial = 0, .slider_max = 200,
     .help = "Small shards from around the strike, beyond those between the cracks. Shards overrules it."},
    {.id = Setting::Thickness, .key = "thickness", .label = "Thickness", .group = Fine, .unit = "m",
     .min = 0, .max = 1, .initial = kAutomatic, .slider_max = 0.5,
     .help = "Of a new shard's sides. Automatic is the material's, or none while nothing tumbles."},
    {.id = Setting::Sheen, .key = "sheen", .label = "Sheen", .group = Fine, .choices = switch_names,
     .help = "Glossy things reflect their surroundings, even before they break."},
    {.id = Setting::Weights, .key = "weights", .label = "Weights", .group = Fine, .choices = weight_names,
     .help = "Whether things weigh as thin sheets or as solids, of which stone is by far the heaviest."},
    {.id = Setting::Friction, .key = "friction", .label = "Friction", .group = Fine,
     .min = 0, .max = 10, .initial = 0.6, .slider_max = 2,
     .help = "Grip between surfaces. 0 slides for ever."},
    {.id = Setting::Bounce, .key = "bounce", .label = "Bounce", .group = Fine,
     .min = 0, .max = 1, .initial = 0.3,
     .help = "The share of its speed that a piece keeps in a collision."},
    {.id = Setting::Segment, .key = "segment", .label = "Segment", .group = Fine, .unit = "px",
     .min = 1, .max = 16384, .initial = kAutomatic, .slider_max = 500,
     .help = "The length of a crack between two turns."},
    {.id = Setting::MinArea, .key = "min_area", .label = "Smallest shard", .group = Fine, .unit = "px",
     .min = 0, .max = 1e8, .initial = kAutomatic, .slider_min = 1, .slider_max = 10000,
     .help = "A region of no more pixels than this joins a neighbour or becomes dust."},
    {.id = Setting::Tolerance, .key = "tolerance", .label = "Collider tolerance", .group = Fine, .unit = "px",
     .min = 0, .max = 1000, .initial = kAutomatic, .slider_min = 0.1, .slider_max = 50,
     .help = "How far a new shard's collider may stray from its pixels. Thin shards stray less."},
    {.id = Setting::Seed, .key = "seed", .label = "Seed", .group = Fine,
     .whole = true, .min = 0, .max = 4294967295, .initial = 1, .slider_max = 9999,
     .help = "The same seed and the same strike give the same cracks."},
    {.id = Setting::Reach, .key = "reach", .label = "Reach", .group = Pattern, .unit = "m",
     .min = 0.01, .max = 1000, .initial = kAutomatic, .slider_min = 0.05, .slider_max = 5,
     .help = "A strike breaks only what is within about this distance. Automatic is the whole piece."},
    {.id = Setting::Power, .key = "power", .label = "Power", .group = Pattern,
     .min = 0, .max = 1, .initial = 1,
     .help = "Below 1, a strike only cracks the piece. The powers add up, and at 1 the piece lets go."},
    {.id = Setting::Pattern, .key = "pattern", .label = "Pattern", .group = Pattern, .choices = pattern_names,
     .help = "How cracks spread from the strike."},
    {.id = Setting::Branch, .key = "branch", .label = "Branching", .group = Pattern,
     .min = 0, .max = 1, .initial = 0,
     .help = "How readily a crack forks. At 1, each forks twice."},
    {.id = Setting::FragmentType, .key = "fragment_type", .label = "Turns to", .group = Crumble,
     .choices = fragment_type_names,
     .help = "What a triangle does once it has left."},
    {.id = Setting::FragRate, .key = "frag_rate", .label = "Rate", .group = Crumble, .unit = "/s",
     .min = 0, .max = 1e7, .initial = kAutomatic, .slider_min = 5, .slider_max = 20000,
     .help = "Triangles that leave each second. The automatic rate takes about two seconds in all."},
    {.id = Setting::FragSpeed, .key = "frag_speed", .label = "Speed", .group = Crumble, .unit = "m/s",
     .min = 0, .max = 100, .initial = 1, .slider_max = 10,
     .help = "How fast a triangle flies from where the crumble starts."},
    {.id = Setting::FragHealth, .key = "frag_health", .label = "Lifetime", .group = Crumble, .unit = "s",
     .min = 0, .max = 3600, .initial = 1, .slider_max = 10,
     .help = "How long a fragment lives."},
    {.id = Setting::FragSize, .key = "frag_size", .label = "Triangle size", .group = Crumble, .unit = "px",
     .min = kMinTriangleSize, .max = 16384, .initial = kAutomatic, .slider_max = 300,
     .help = "The side of a triangle, for the next crumble."},
    {.id = Setting::FragCount, .key = "frag_count", .label = "Triangles", .group = Crumble,
     .whole = true, .min = 10, .max = 500000, .initial = kAutomatic, .slider_min = 100, .slider_max = 30000,
     .help = "About how many an object turns to, whatever its size. Triangle size overrules it."},
    {.id = Setting::FragSide, .key = "frag_side", .label = "Starts from", .group = Crumble, .choices = side_names,
     .help = "From a point, it spreads through one island at a time. From a side, it sweeps across them all, and nothing falls off."},
    {.id = Setting::Wind, .key = "wind", .label = "Wind", .group = Crumble, .unit = "m/s",
     .min = -100, .max = 100, .initial = 0, .slider_min = -10, .slider_max = 10,
     .help = "Blows fragments to the right, or below 0 to the left. Those that fall are too heavy for it."},
    {.id = Setting::Turbulence, .key = "turbulence", .label = "Turbulence", .group = Crumble, .unit = "m/s",
     .min = 0, .max = 100, .initial = 0, .slider_max = 8,
     .help = "The speed of the eddies that draw fragments into wisps."},
    {.id = Setting::FragX, .key = "frag_x", .label = "Starts at x", .group = Crumble, .unit = "m",
     .min = -2000, .max = 2000, .initial = kAutomatic, .slider_min = 0, .slider_max = 16,
     .help = "Where Play starts. Automatic is the object's centre."},
    {.id = Setting::FragY, .key = "frag_y", .label = "Starts at y", .group = Crumble, .unit = "m",
     .min = -2000, .max = 2000, .initial = kAutomatic, .slider_min = 0, .slider_max = 9,
     .help = "Where Play starts. Automatic is the object's centre."},
    {.id = Setting::PlayOnStart, .key = "play_on_start", .label = "Play on start", .group = Crumble,
     .choices = switch_names,
     .help = "Crumble every object when the scene starts or is reset."},
    {.id = Setting::Material, .key = "material", .label = "Material", .choices = material_names,
     .help = "How an object cracks, looks and sounds, if it has no material of its own."},
    {.id = Setting::AlphaThreshold, .key = "alpha_threshold", .label = "Alpha threshold",
     .whole = true, .min = 1, .max = 255, .initial = 32,
     .help = "Pixels at least this opaque are solid. It applies when an object enters the scene."},
    {.id = Setting::Cutout, .key = "cutout", .label = "Cut out new ones", .choices = switch_names,
     .help = "Make the flat background around your pictures transparent, as they enter the scene."},
    {.id = Setting::CutHoles, .key = "cut_holes", .label = "Cut holes too", .choices = switch_names,
     .help = "A cutout also clears that colour inside the picture, as in the hole of an O."},
    {.id = Setting::MaxPieces, .key = "max_pieces", .label = "Most pieces",
     .whole = true, .min = 1, .max = 100000, .initial = 3000, .slider_max = 10000,
     .help = "Beyond this many pieces, the smallest and oldest shards fade away."},
});
// clang-format on

constexpr bool specs_follow_enum() {
    std::size_t index = 0;
    for (const SettingSpec& spec : kSpecs) {
        if (static_cast<std::size_t>(spec.id) != index++) {
            return false;
        }
    }
    return index == static_cast<std::size_t>(Setting::Count);
}
static_assert(specs_follow_enum());

}  // namespace

bool SettingSpec::is_switch() const {
    return choices == switch_names;
}

std::string SettingSpec::flag() const {
    std::string text = fmt::format("--{}", key);
    std::ranges::replace(text, '_', '-');
    return text;
}

std::string SettingSpec::allowed() const {
    if (choices != nullptr) {
        return fmt::format("one of {}", fmt::join(choices(), ", "));
    }
    return fmt::format("a {}number from {:.10g} to {:.10g}{}", whole ? "whole " : "", min, max,
                       has_automatic() ? ", or auto" : "");
}

bool SettingSpec::allows(double value) const {
    return choices == nullptr && value >= min && value <= max &&
           (!whole || value == std::floor(value));
}

std::optional<double> SettingSpec::value_named(std::string_view name) const {
    if (folded(name) == kUnsetName) {
        return kUnset;
    }
    if (choices != nullptr) {
        if (const std::optional<std::size_t> index = match_name(name, choices())) {
            return static_cast<double>(*index);
        }
    } else if (has_automatic() && folded(name) == kAutomaticName) {
        return kAutomatic;
    }
    return std::nullopt;
}

std::optional<std::string_view> SettingSpec::name_of(double value) const {
    if (value == kUnset) {
        return kUnsetName;
    }
    if (choices != nullptr) {
        return choices()[static_cast<std::size_t>(value)];
    }
    return value == kAutomatic ? std::optional(kAutomaticName) : std::nullopt;
}

std::span<const SettingSpec> setting_specs() {
    return kSpecs;
}

const SettingSpec& spec_of(Setting setting) {
    return kSpecs[static_cast<std::size_t>(setting)];
}

double tumbling_share(const Settings& settings) {
    const double asked = settings[Setting::Tumble];
    return asked == 0 && settings[Setting::PushZ] != 0 ? 1 : asked;
}

void SettingLayers::change(SettingRank rank, const Settings& changes) {
    Settings& layer = *std::array{&scripted, &forced, &overrides}[static_cast<std::size_t>(rank)];
    layer = changes.over(layer);
}

Settings Settings::changes_from(const Settings& before) const {
    Settings changes;
    for (std::size_t i = 0; i < values_.size(); ++i) {
        if (values_[i] != before.values_[i]) {
            changes.values_[i] = values_[i] != kAbsent ? values_[i] : kUnset;
        }
    }
    return changes;
}

Settings Settings::over(const Settings& lower) const {
    Settings layered = lower;
    for (std::size_t i = 0; i < values_.size(); ++i) {
        if (values_[i] != kAbsent) {
            layered.values_[i] = values_[i] == kUnset ? kAbsent : values_[i];
        }
    }
    return layered;
}

}  // namespace shatterbox
