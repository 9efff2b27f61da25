#pragma once

#include <limits>
#include <string_view>
#include <vector>

#include "image/image.hpp"
#include "scene/settings.hpp"

namespace shatterbox {

constexpr double kNeverBreaks = std::numeric_limits<double>::infinity();

/// How a material sounds.
struct Voice {
    double pitch = 0;  ///< Hertz: the lowest mode of a free plate of it, one metre square.
    double loss = 0;   ///< A mode falls to a third in 1 / (pi * loss) of its cycles.
    Range band{};      ///< Hertz. The air takes up little below it, and a knock stirs little above.
    double grit = 0;   ///< The share of a knock's energy that is a crunch, and does not ring.
    double fibre = 0;  ///< From 0, which cracks at once, to 1, which groans and tears.
};

/// What flies from an impact.
enum class Debris : std::uint8_t { Puff, Glitter, Splinters };

/// A material as a solid thing, and not as a sheet.
struct Bulk {
    double thickness = 0;  ///< Metres.
    double heft = 1;       ///< How many times its sheet it weighs.
    Rgba side{};           ///< Of a broken edge. Alpha is how much it hides the picture's colour.
    double clarity = 0;    ///< How much a shard shows of what is behind it.
    Debris debris = Debris::Puff;
    double ruggedness = 0.5;  ///< Of a broken face: from 0, smooth, to 1, as rough as granite.
};

constexpr double kBalloonLift = 5;  ///< Times its own mass.

/// What it does beyond breaking.
enum class Nature : std::uint8_t { Inert, Burns, Explodes, Floats };

struct Material {
    std::string_view name;
    double density = 0;  ///< Kilograms a square metre.
    /// Metres a second: the impact that just breaks a piece one metre across.
    double toughness = kNeverBreaks;
    /// Metres: the longest bar of it that can hang by one end. At 0, stress leaves it alone.
    double breaking_length = 0;
    double flawed_length = 0;  ///< The same, where damage has left flaws in it.
    bool breakable = true;     ///< By a tool.
    double dust = 1;           ///< How many specks a break throws up.
    double gloss = 0;          ///< From 0, matt, to 1, a mirror finish.
    Voice voice{};
    Bulk bulk{};
    Settings settings{};  ///< The lowest layer above the defaults.
    Nature nature = Nature::Inert;

    /// Its toughness with the settings `strength` and `stress`. Under stress, what only tools could
    /// otherwise break has one too.
    [[nodiscard]] double toughness_with(const Settings& in_force) const;
};

std::vector<std::string_view> material_names();

/// The index of a name that is in the table.
int material_named(std::string_view name);

/// By the value of Setting::Material.
const Material& material_at(int index);

}  // namespace shatterbox
