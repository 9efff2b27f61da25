#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "geometry/space.hpp"
#include "scene/camera_move.hpp"
#include "scene/look.hpp"
#include "scene/ramp.hpp"
#include "scene/settings.hpp"
#include "scene/sprite.hpp"

namespace shatterbox {

/// A value with a default, which knows whether it has been given another.
template <class Value>
class Option {
public:
    Option() = default;
    explicit Option(Value initial) : value_(std::move(initial)) {}
    Option& operator=(Value value) {
        value_ = std::move(value);
        given_ = true;
        return *this;
    }

    /// For one whose default is that of its type.
    void reset() { *this = Option(); }

    [[nodiscard]] bool given() const { return given_; }
    const Value& operator*() const { return value_; }
    const Value* operator->() const { return &value_; }
    bool operator==(const Option&) const = default;

private:
    Value value_{};
    bool given_ = false;
};

constexpr Pixel kLargestClip{3840, 2160};
constexpr double kLongestClipSeconds = 3600;

/// To the millisecond, and within the longest clip.
inline double clip_time(double seconds) {
    return std::clamp(std::round(1000 * seconds) / 1000, 0.0, kLongestClipSeconds);
}

/// In the order of their names in shot_options.cpp, as are the next two.
enum class ClipFormat : std::uint8_t { Mp4, WebM, Mov, Gif, WebP, Apng, Frames, Sheet, Wav };
enum class Fit : std::uint8_t { Auto, Contain, Cover, Native };
enum class Effect : std::uint8_t { Shatter, Crumble };

/// With neither, it is the format's usual size.
struct FrameSize {
    Pixel pixels{};
    double percent = 0;  ///< Of the picture's size.
    bool operator==(const FrameSize&) const = default;
};

struct Backdrop {
    enum class Kind : std::uint8_t { Room, Colour, Picture };
    Kind kind = Kind::Room;
    Rgba colour{};  ///< It may be transparent.
    std::string file{};
    std::shared_ptr<const Sprite> picture{};  ///< Once the file has been loaded.

    [[nodiscard]] bool transparent() const { return kind == Kind::Colour && colour.a == 0; }
    bool operator==(const Backdrop&) const = default;
};

/// A direction from the subject, in degrees from the viewer.
struct Heading {
    double azimuth = 0;    ///< To the right. Beyond 90 it is behind the plane.
    double elevation = 0;  ///< Up.

    static Heading of(Vec3 unit);
    [[nodiscard]] Vec3 unit() const;
    bool operator==(const Heading&) const = default;
};

/// The parts of the look that one layer turns off. They add to those of the layers below it.
struct Without {
    Look look{};
    bool clears = false;  ///< What the layers below turn off is first turned back on.

    /// That very look, whatever is below.
    static Without exactly(const Look& look) { return {look, true}; }

    [[nodiscard]] Without over(const Without& lower) const;
    bool operator==(const Without&) const = default;
};

constexpr std::size_t kAllActions = std::numeric_limits<std::size_t>::max();

/// What a take showed at one moment. Between two, all changes evenly.
struct Cue {
    double seconds = 0;  ///< Into the take.
    double tick = 0;     ///< Fractional between two ticks.
    Vec2 centre{};
    Vec2 extent{1};  ///< Metres.
    /// No more of the scene's actions than this have happened. It tells apart those of one tick.
    std::size_t actions = kAllActions;
    bool operator==(const Cue&) const = default;
};

/// How a scene or a picture is filmed. shot_options.cpp says what each option means.
struct Shot {
    Option<FrameSize> size;
    Option<Fit> fit;
    Option<double> zoom{1};
    Option<Vec2> offset;
    Option<double> text_height;  ///< At 0, the fit says how large a text is.
    Option<Backdrop> background;
    Option<std::optional<Rgba>> fill;  ///< A transparent one is chosen to suit the picture.
    Option<bool> floor;
    Option<double> fade;
    Option<double> life;

    Option<double> seconds{4};  ///< Or kAutomatic, as the next but one may be.
    Option<double> hold;
    Option<double> speed{1};
    Option<Ramp> ramp;
    Option<Range> trim;  ///< All of the clip, unless its end is above 0.
    Option<bool> reverse;
    Option<bool> loop;
    Option<bool> assemble;
    Option<std::vector<Cue>> cues;

    Option<Effect> effect;
    Option<std::vector<Pixel>> at;
    Option<double> hits{1};
    Option<double> depth{1};
    Option<bool> pane;
    Option<bool> solution;

    Option<std::optional<Heading>> light;  ///< With none, the lamp is the room's.
    Option<CameraMove> camera;
    Option<double> focus;

    Option<double> extrude;
    Option<double> crack_width{1};
    Option<std::optional<Rgba>> glow;
    Option<double> blur;
    Option<bool> pixel;
    Option<bool> no_effects;
    Option<Without> without;

    Option<bool> mute;
    Option<double> loudness{-16};

    Option<ClipFormat> format;
    Option<double> fps{30};
    Option<double> plays;  ///< 0 is for ever.
    Option<bool> sheet;
    Option<double> sheet_size{4096};
    Option<double> columns{kAutomatic};
    Option<double> padding;
    Option<std::int64_t> max_bytes;  ///< 0 is no limit.
    Option<std::string> out;

    /// With what `lower` gives and this does not.
    [[nodiscard]] Shot over(const Shot& lower) const;
    [[nodiscard]] Look look() const {
        return *no_effects ? without->look.without_effects() : without->look;
    }
    bool operator==(const Shot&) const = default;
};

/// What a preset's file holds. A scene has both too, and so has a command line.
struct Preset {
    Settings settings{};
    Shot shot{};

    /// The lower one's ramp and camera keep their places against the burst, if this moves that.
    [[nodiscard]] Preset over(const Preset& lower) const;
};

}  // namespace shatterbox
