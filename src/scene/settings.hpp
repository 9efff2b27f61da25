#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace shatterbox {

/// In the order of the table in settings.cpp, which is also the panel's.
enum class Setting : std::uint8_t {
    Cracks,
    Bend,
    Shards,
    Burst,
    BurstSpin,
    Tumble,
    PushX,
    PushY,
    PushZ,
    Gravity,
    Stress,
    Strength,
    Room,
    CrackTime,
    CrackHold,
    ReleaseTime,
    Chips,
    Thickness,
    Sheen,
    Weights,
    Friction,
    Bounce,
    Segment,
    MinArea,
    Tolerance,
    Seed,
    Reach,
    Power,
    Pattern,
    Branch,
    FragmentType,
    FragRate,
    FragSpeed,
    FragHealth,
    FragSize,
    FragCount,
    FragSide,
    Wind,
    Turbulence,
    FragX,
    FragY,
    PlayOnStart,
    Material,
    AlphaThreshold,
    Cutout,
    CutHoles,
    MaxPieces,
    Count
};

/// The value of a setting that is worked out from the picture.
constexpr double kAutomatic = -1e9;

/// In a layer, the value that takes a setting out of the layer below.
constexpr double kUnset = -2e9;

/// The value of Setting::Weights at which things weigh as solids do.
constexpr double kSolidWeights = 1;

inline constexpr std::array kPushSettings{Setting::PushX, Setting::PushY, Setting::PushZ};

struct Range {
    double min = 0;
    double max = 0;
    bool operator==(const Range&) const = default;
};

/// Where the panel shows a setting.
enum class SettingGroup : std::uint8_t { Cracks, World, Timing, Fine, Pattern, Crumble, More };

/// The one declaration of a setting. Its flag, JSON key and control all come from here.
struct SettingSpec {
    Setting id = Setting::Count;
    std::string_view key{};
    std::string_view label{};
    SettingGroup group = SettingGroup::More;
    std::string_view unit{};
    bool whole = false;
    double min = 0;
    double max = 0;
    double initial = 0;
    /// The useful part of the range. The rest can be typed.
    double slider_min = min;
    double slider_max = max;
    /// For a setting whose value is an index into a list of names.
    std::vector<std::string_view> (*choices)() = nullptr;
    std::string_view help{};

    [[nodiscard]] bool has_automatic() const { return initial == kAutomatic; }
    [[nodiscard]] bool is_switch() const;
    [[nodiscard]] std::string flag() const;

    /// The allowed values in words, such as "a whole number from 1 to 64".
    [[nodiscard]] std::string allowed() const;
    [[nodiscard]] bool allows(double value) const;

    /// The value of a name: a choice, "auto" or "default".
    [[nodiscard]] std::optional<double> value_named(std::string_view name) const;
    [[nodiscard]] std::optional<std::string_view> name_of(double value) const;
};

std::span<const SettingSpec> setting_specs();
const SettingSpec& spec_of(Setting setting);

/// One layer of settings: some have a value, and the rest show the layer below or the default.
class Settings {
public:
    constexpr Settings() = default;
    constexpr Settings(std::initializer_list<std::pair<Setting, double>> values) {
        for (const auto& [setting, value] : values) {
            set(setting, value);
        }
    }

    constexpr void set(Setting setting, double value) { values_[index(setting)] = value; }
    [[nodiscard]] bool has(Setting setting) const { return values_[index(setting)] != kAbsent; }

    double operator[](Setting setting) const {
        return has(setting) ? values_[index(setting)] : spec_of(setting).initial;
    }
    [[nodiscard]] int whole(Setting setting) const { return static_cast<int>((*this)[setting]); }

    /// This layer on top of `lower`.
    [[nodiscard]] Settings over(const Settings& lower) const;

    /// The layer that turns `before` into this one.
    [[nodiscard]] Settings changes_from(const Settings& before) const;

    bool operator==(const Settings&) const = default;

private:
    static constexpr std::size_t index(Setting setting) {
        return static_cast<std::size_t>(setting);
    }

    /// Stands for no value. Every action has room for a layer, and optionals would double its size.
    static constexpr double kAbsent = -3e9;

    std::array<double, static_cast<std::size_t>(Setting::Count)> values_ = [] {
        std::array<double, static_cast<std::size_t>(Setting::Count)> none{};
        none.fill(kAbsent);
        return none;
    }();
};

/// The share of a break that leaves the plane. A push in depth could not show without any, so with
/// that, a `tumble` of 0 counts as 1.
double tumbling_share(const Settings& settings);

enum class SettingRank : std::uint8_t {
    Scripted,  ///< The scene's, and its `set` actions'. An action's own settings outrank them.
    Forced,    ///< Sliders that were moved when the scene was saved.
    Override,  ///< Flags, and sliders that the player moves now.
};

/// The layers that are in force during a run.
struct SettingLayers {
    Settings scripted{};
    Settings forced{};
    Settings overrides{};

    void change(SettingRank rank, const Settings& changes);

    /// What holds for an action with `own` settings.
    [[nodiscard]] Settings with(const Settings& own) const {
        return overrides.over(forced.over(own.over(scripted)));
    }
};

}  // namespace shatterbox
