// The flattened picture that ends a Photoshop document. ffmpeg refuses ordinary ones, and takes a
// saved selection for alpha.

#include "image/decoders/decoders.hpp"

namespace shatterbox {
namespace {

constexpr unsigned kPaletted = 2, kRgb = 3, kCmyk = 4, kDuotone = 8;  // Modes. 1 is grey.
constexpr unsigned kProfile = 1039, kVersionInfo = 1057;              // Resources.

std::string read_profile(ByteReader resources) {
    std::string profile;
    while (resources.rest().size() >= 12) {
        resources.skip(4);  // Its maker.
        const unsigned id = resources.big(2);
        resources.skip(resources.byte() | 1U);  // Its name.
        const std::string_view data = resources.take(resources.big(4));
        resources.skip(std::min(data.size() % 2, resources.rest().size()));
        profile = id == kProfile ? data : profile;
        refuse_if(id == kVersionInfo && has_at(data, 4, {"\0", 1}),
                  "it has no flattened picture; save it with Maximize Compatibility, or as PNG");
    }
    return profile;
}

/// The flattened picture: each channel's rows in turn.
struct Planes {
    unsigned mode = kRgb;
    unsigned colours = 3;
    unsigned bits = 8;
    bool has_alpha = false;
    bool has_runs = false;
    std::string_view palette{};
    std::vector<std::string_view> rows{};

    void read(unsigned channel, std::uint8_t Rgba::* to, Image& image) const {
        const auto [width, height] = std::pair(image.size().x, image.size().y);
        for (int y = 0; y < height; ++y) {
            const std::string_view stored = rows[channel * height + y];
            const std::string row(has_runs ? unpacked_runs(stored, width * bits / 8) : stored);
            for (int x = 0; x < width; ++x) {
                const std::uint32_t sample = packed_sample(unsigned_data(row), x, bits);
                image.row(y)[x].*to = to_level(sample, (1U << bits) - 1);
            }
        }
    }
};

void draw(const Planes& planes, Picture& picture) {
    constexpr std::array kSlots{&Rgba::r, &Rgba::g, &Rgba::b, &Rgba::a};
    const std::span<Rgba> pixels = picture.image.pixels();
    for (unsigned slot = 0; slot < std::max(planes.colours, 3U); ++slot) {
        planes.read(slot % planes.colours, kSlots.at(slot), picture.image);
    }
    if (planes.mode == kCmyk) {
        ink_converter(picture.profile)(pixels);
    } else if (const std::uint8_t* red = unsigned_data(planes.palette); planes.mode == kPaletted) {
        for (Rgba& pixel : pixels) {
            pixel = {red[pixel.r], red[256 + pixel.r], red[512 + pixel.r], 255};
        }
    }
    if (!planes.has_alpha) {
        return;
    }
    planes.read(planes.colours, &Rgba::a, picture.image);
    // Photoshop lays the picture on white. Other programs do not, which shows in darker pixels.
    const auto is_on_white = [](Rgba is) { return std::min({is.r, is.g, is.b}) + is.a >= 253; };
    const auto inverse = [](Rgba of) {
        return Rgba{to_level(255 - of.r), to_level(255 - of.g), to_level(255 - of.b), of.a};
    };
    for (Rgba& pixel : std::ranges::all_of(pixels, is_on_white) ? pixels : std::span<Rgba>()) {
        pixel = inverse(unpremultiplied(inverse(pixel)));
    }
}

}  // namespace

Picture decode_psd(const Request& request) {
    ByteReader reader(request.bytes, 4);
    const unsigned wide = reader.big(2) == 2 ? 2 : 1;  // Some of a PSB file's lengths are doubled.
    reader.skip(6);
    const auto [channels, height, width, bits, mode] =
        std::array{reader.big(2), reader.big(4), reader.big(4), reader.big(2), reader.big(2)};
    const Pixel size = request.check(width, height);
    Planes planes{mode, mode == kRgb || mode == kCmyk ? mode : 1, bits};
    refuse_if((bits != 8 && bits != 16) || mode == 0 || (mode > kCmyk && mode != kDuotone),
              "it is a 1-bit, 32-bit, Lab or multichannel Photoshop document; export it as PNG");
    planes.palette = reader.take(reader.big(4));
    ensure(mode != kPaletted || (planes.palette.size() >= 768 && bits == 8), "it has no palette");
    std::string profile = read_profile(ByteReader(reader.take(reader.big(4))));
    const std::string_view layers = reader.take(reader.big(4 * wide));
    // A negative count of layers, or a key, says that the next channel is no saved selection.
    const bool counts_down = layers.size() > 4 * wide && unsigned_data(layers)[4 * wide] >= 128;
    const bool has_key = has_within(layers, "8BIMMt16") || has_within(layers, "8BIMMtrn");
    planes.has_alpha = channels > planes.colours && (counts_down || has_key);
    const unsigned packing = reader.big(2);
    ensure(packing <= 1 && channels >= planes.colours && channels < 64, "its channels are unknown");
    planes.has_runs = packing == 1;
    ByteReader lengths(reader.take(packing * channels * height * 2 * wide));
    while (planes.rows.size() < channels * height) {
        planes.rows.push_back(reader.take(packing == 1 ? lengths.big(2 * wide) : width * bits / 8));
    }
    Picture picture{Image(size, {0, 0, 0, 255}), std::move(profile)};
    draw(planes, picture);
    return picture;
}

}  // namespace shatterbox
