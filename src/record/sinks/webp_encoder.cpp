#include <fmt/core.h>
#include <webp/encode.h>

#include "platform/bytes.hpp"
#include "platform/error.hpp"
#include "record/sinks/animation_encoder.hpp"

namespace shatterbox {
namespace {

std::string riff_chunk(std::string_view name, const std::string& body) {
    return std::string(name) + little_bytes(4, {std::ssize(body)}) + body +
           std::string(body.size() % 2, '\0');
}

/// Of a still WebP: the chunks that hold its alpha and its colours.
std::string picture_chunks(std::string_view file) {
    constexpr std::size_t kRiffBytes = 12;
    constexpr std::size_t kFeatureBytes = 18;
    file.remove_prefix(kRiffBytes);
    return std::string(file.substr(file.starts_with("VP8X") ? kFeatureBytes : 0));
}

std::string encode_still(const Image& image, double quality) {
    WebPConfig config{};
    WebPPicture picture{};
    WebPConfigInit(&config);
    WebPPictureInit(&picture);
    config.lossless = quality == 1 ? 1 : 0;
    config.quality = static_cast<float>(quality == 1 ? 30 : 100 * quality);  // If lossless, effort.
    config.alpha_quality = quality > 0.5 ? 100 : static_cast<int>(100 * quality);
    config.method = quality == 1 ? 1 : 4;
    std::string bytes;
    picture.use_argb = 1;
    picture.width = image.size().x;
    picture.height = image.size().y;
    picture.custom_ptr = &bytes;
    picture.writer = [](const std::uint8_t* data, std::size_t size, const WebPPicture* from) {
        static_cast<std::string*>(from->custom_ptr)
            ->append(reinterpret_cast<const char*>(data), size);
        return 1;
    };
    const std::unique_ptr<WebPPicture, decltype(&WebPPictureFree)> owner(&picture, WebPPictureFree);
    if (WebPPictureImportRGBA(&picture, unsigned_data(image.bytes()), 4 * picture.width) == 0 ||
        WebPEncode(&config, &picture) == 0) {
        throw Error(fmt::format("cannot encode a WebP: libwebp's error {}",
                                static_cast<int>(picture.error_code)));
    }
    return bytes;
}

/// libwebp's own animation encoder keeps every frame in memory, so it only encodes the pictures.
class WebPEncoder : public AnimationEncoder {
public:
    explicit WebPEncoder(ClipSpec spec) : spec_(std::move(spec)) {}

    [[nodiscard]] std::string head(std::int64_t file_bytes) const override {
        constexpr int kAnimatedWithAlpha = 0x12;
        constexpr std::int64_t kLargestFile = 0xfffffff0;
        if (file_bytes > kLargestFile) {
            throw Error(spec_.out.string() + ": a WebP cannot be over 4 GB; use a video format");
        }
        return "RIFF" + little_bytes(4, {std::max<std::int64_t>(0, file_bytes - 8)}) + "WEBP" +
               riff_chunk("VP8X", little_bytes(4, {kAnimatedWithAlpha}) +
                                      little_bytes(3, {spec_.size.x - 1, spec_.size.y - 1})) +
               riff_chunk("ANIM", little_bytes(4, {0}) +
                                      little_bytes(2, {spec_.plays}));  // The background is clear.
    }

    std::string tail() override { return {}; }

    std::string encode(Image frame, int index) override {
        constexpr int kReplaces = 2;
        const Patch patch = patch_between(shown_, frame, spec_.quality == 1);
        shown_ = std::move(frame);
        const Pixel size = patch.pixels.size();
        return riff_chunk(
            "ANMF", little_bytes(3, {patch.corner.x / 2, patch.corner.y / 2, size.x - 1, size.y - 1,
                                     delay_of(index, spec_.fps, 1000)}) +
                        little_bytes(1, {patch.blends ? 0 : kReplaces}) +
                        picture_chunks(encode_still(patch.pixels, spec_.quality)));
    }

private:
    ClipSpec spec_;
    Image shown_;
};

}  // namespace

std::unique_ptr<AnimationEncoder> make_webp_encoder(const ClipSpec& spec) {
    return std::make_unique<WebPEncoder>(spec);
}

}  // namespace shatterbox
