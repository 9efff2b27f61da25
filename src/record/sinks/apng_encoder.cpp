#include <zlib.h>

#include "image/codec.hpp"
#include "platform/bytes.hpp"
#include "record/sinks/animation_encoder.hpp"

namespace shatterbox {
namespace {

constexpr std::string_view kSignature = "\x89PNG\r\n\x1a\n";

std::string chunk(std::string_view name, const std::string& body) {
    const std::string named = std::string(name) + body;
    return big_bytes(body.size(), 4) + named +
           big_bytes(crc32_z(0, unsigned_data(named), named.size()), 4);
}

/// What the IDAT chunks of a PNG hold.
std::string packed_pixels(std::string_view png) {
    constexpr std::size_t kChunkOverhead = 12;
    std::string packed;
    for (std::size_t at = kSignature.size(); at < png.size();) {
        const std::size_t length = ByteReader(png, at).big(4);
        packed += has_at(png, at + 4, "IDAT") ? png.substr(at + 8, length) : "";
        at += length + kChunkOverhead;
    }
    return packed;
}

/// Only some builds of libpng write APNG, so it encodes each frame as a PNG of its own.
class ApngEncoder : public AnimationEncoder {
public:
    ApngEncoder(ClipSpec spec, std::optional<Palette> palette)
        : spec_(std::move(spec)), palette_(std::move(palette)) {}

    [[nodiscard]] std::string head(std::int64_t /*file_bytes*/) const override {
        constexpr int kRgba = 6;
        return std::string(kSignature) +
               chunk("IHDR", big_bytes(spec_.size.x, 4) + big_bytes(spec_.size.y, 4) +
                                 big_bytes(8, 1) + big_bytes(kRgba, 1) + big_bytes(0, 3)) +
               chunk("acTL", big_bytes(spec_.frames, 4) + big_bytes(spec_.plays, 4));
    }

    std::string tail() override { return chunk("IEND", {}); }

    std::string encode(Image frame, int index) override {
        if (palette_) {
            palette_->apply_in_runs(frame, spec_.slack());
        }
        const Patch patch = patch_between(shown_, frame, true);
        shown_ = std::move(frame);
        constexpr int kLargestTerm = 0xffff;
        auto [frames, seconds] = spec_.rate();
        if (frames > kLargestTerm) {  // It is an odd rate of some footage.
            frames = 1000;
            seconds = delay_of(index, spec_.fps, frames);
        }
        const Pixel size = patch.pixels.size();
        const std::string control =
            chunk("fcTL", big_bytes(sequence_++, 4) + big_bytes(size.x, 4) + big_bytes(size.y, 4) +
                              big_bytes(patch.corner.x, 4) + big_bytes(patch.corner.y, 4) +
                              big_bytes(seconds, 2) + big_bytes(frames, 2) + big_bytes(0, 1) +
                              big_bytes(patch.blends ? 1 : 0, 1));
        const std::string pixels = packed_pixels(encode_png(patch.pixels));
        return control + (index == 0 ? chunk("IDAT", pixels)
                                     : chunk("fdAT", big_bytes(sequence_++, 4) + pixels));
    }

private:
    ClipSpec spec_;
    std::optional<Palette> palette_;
    Image shown_;
    std::uint32_t sequence_ = 0;
};

}  // namespace

std::unique_ptr<AnimationEncoder> make_apng_encoder(const ClipSpec& spec,
                                                    std::optional<Palette> palette) {
    return std::make_unique<ApngEncoder>(spec, std::move(palette));
}

}  // namespace shatterbox
