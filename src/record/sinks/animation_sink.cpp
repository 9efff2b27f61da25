#include "record/sinks/animation_sink.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>

#include "platform/background.hpp"
#include "platform/error.hpp"
#include "record/sinks/animation_encoder.hpp"

namespace shatterbox {
namespace {

/// Each frame is encoded on another thread, and goes straight to the disk.
class AnimationSink : public FileSink {
public:
    AnimationSink(const ClipSpec& spec, std::unique_ptr<AnimationEncoder> encoder,
                  const std::filesystem::path& scratch)
        : FileSink(spec.out, scratch),
          encoder_(std::move(encoder)),
          file_(made(), std::ios::binary) {
        write(encoder_->head(0));
    }

    bool ready() override {
        if (coming_.valid() && is_ready(coming_, std::chrono::milliseconds(4))) {
            write(coming_.get());
        }
        return !coming_.valid();
    }

    void add(Image frame) override {
        coming_ = in_background([this, image = std::move(frame), index = count_++]() mutable {
            return encoder_->encode(std::move(image), index);
        });
    }

    bool finish() override {
        if (!ready()) {
            return false;
        }
        write(encoder_->tail());
        file_.seekp(0);
        write(encoder_->head(bytes()));
        file_.close();  // Windows moves no file that is open.
        return true;
    }

private:
    void write(const std::string& bytes) {
        if (!file_.write(bytes.data(), std::ssize(bytes)).flush()) {
            throw Error(fmt::format("{}: cannot be written: {}", out().string(),
                                    std::generic_category().message(errno)));
        }
    }

    std::unique_ptr<AnimationEncoder> encoder_;
    std::ofstream file_;
    int count_ = 0;
    std::future<std::string> coming_;  ///< Last, so that it is waited for before the rest goes.
};

}  // namespace

#if !SHATTERBOX_HAS_GIF
std::unique_ptr<AnimationEncoder> make_gif_encoder(const ClipSpec& /*spec*/, Palette /*palette*/) {
    throw Error("writing GIF needs giflib, which this build lacks; use APNG");
}
#endif

#if !SHATTERBOX_HAS_WEBP
std::unique_ptr<AnimationEncoder> make_webp_encoder(const ClipSpec& /*spec*/) {
    throw Error("writing WebP needs libwebp, which this build lacks; use APNG");
}
#endif

std::unique_ptr<FrameSink> make_animation_sink(const ClipSpec& spec, std::optional<Palette> palette,
                                               const std::filesystem::path& scratch) {
    std::unique_ptr<AnimationEncoder> encoder;
    if (spec.format == ClipFormat::Gif && palette) {
        encoder = make_gif_encoder(spec, *std::move(palette));
    } else if (spec.format == ClipFormat::WebP) {
        encoder = make_webp_encoder(spec);
    } else {
        encoder = make_apng_encoder(spec, std::move(palette));
    }
    return std::make_unique<AnimationSink>(spec, std::move(encoder), scratch);
}

}  // namespace shatterbox
