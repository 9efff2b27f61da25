#pragma once

#include <memory>
#include <optional>
#include <string>

#include "record/clip_format.hpp"
#include "record/palette.hpp"

namespace shatterbox {

/// Gives the bytes of an animation, a frame at a time. Each call may throw Error.
class AnimationEncoder {
public:
    AnimationEncoder() = default;
    AnimationEncoder(const AnimationEncoder&) = delete;
    AnimationEncoder(AnimationEncoder&&) = delete;
    AnimationEncoder& operator=(const AnimationEncoder&) = delete;
    AnimationEncoder& operator=(AnimationEncoder&&) = delete;
    virtual ~AnimationEncoder() = default;

    /// It is asked for again at the end, when the file's size is known, and is as long then.
    [[nodiscard]] virtual std::string head(std::int64_t file_bytes) const = 0;
    virtual std::string encode(Image frame, int index) = 0;
    virtual std::string tail() = 0;
};

std::unique_ptr<AnimationEncoder> make_gif_encoder(const ClipSpec& spec, Palette palette);
std::unique_ptr<AnimationEncoder> make_webp_encoder(const ClipSpec& spec);
std::unique_ptr<AnimationEncoder> make_apng_encoder(const ClipSpec& spec,
                                                    std::optional<Palette> palette);

/// The part of a frame that differs from the one before. It has at least one pixel.
struct Patch {
    Pixel corner{};  ///< Both are even, as WebP needs.
    Image pixels;
    bool blends = false;  ///< It is laid over the old frame, and is clear where that stays.
};

/// With an empty image `before`, it is the whole frame.
Patch patch_between(const Image& before, const Image& after, bool may_blend);

/// How long a frame lasts in whole units, so that rounding never adds up.
int delay_of(int index, double fps, int units_per_second);

}  // namespace shatterbox
