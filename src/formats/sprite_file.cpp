#include "formats/sprite_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include "formats/drawn_shape.hpp"
#include "image/codec.hpp"
#include "platform/embedded.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "platform/memory.hpp"
#include "platform/names.hpp"
#include "platform/utf8.hpp"
#include "scene/scene_object.hpp"
#include "text/installed_fonts.hpp"
#include "text/lettering.hpp"
#include "video/still.hpp"

namespace shatterbox {
namespace {

constexpr std::size_t kMaxImageBytes = std::size_t{1} << 30U;

std::size_t digest_of(std::string_view bytes) {
    return std::hash<std::string_view>()(bytes);
}

std::string bytes_of(const std::string& source) {
    if (!source.starts_with(kBuiltinPrefix)) {
        // A large file is judged by its start before all of it is read. A pipe has no size.
        constexpr std::size_t kHeaderBytes = std::size_t{4} << 20U;
        std::error_code no_size;
        if (std::filesystem::file_size(source, no_size) > 4 * kHeaderBytes && !no_size) {
            check_image_header(peek_file(source, kHeaderBytes), source);
        }
        return read_file(source, kMaxImageBytes);
    }
    const auto bytes =
        find_embedded(fmt::format("assets/sprites/{}.png", source.substr(kBuiltinPrefix.size())));
    if (!bytes) {
        throw Error(fmt::format("{}: no such sprite; the built-in ones are {}", source,
                                fmt::join(builtin_names("assets/sprites/", ".png"), ", ")));
    }
    return std::string(*bytes);
}

void refuse_later_frame(const std::string& source, std::optional<int> frame) {
    if (frame > 1) {
        throw Error(source + ": it has only one frame");
    }
}

/// Nothing if the source is a file.
std::optional<Image> drawn_picture(const std::string& source) {
    if (const std::optional<DrawnShape> shape = DrawnShape::of_source(source)) {
        return shape->draw();
    }
    return draw_sheet(source);
}

/// `shown` and `font` are what is drawn, which differs from the source and its options in a
/// stand-in.
std::shared_ptr<const Sprite> draw_text(const std::string& source, const PictureOptions& options,
                                        const Lettering& shown, const std::string& font,
                                        std::vector<std::string> warnings = {}) {
    auto [image, metrics] = shown.draw(font, options.alignment);
    return std::make_shared<const Sprite>(
        source, std::move(image),
        Extraction{.options = {.font = options.font, .alignment = options.alignment},
                   .warnings = std::move(warnings),
                   .text = metrics});
}

std::shared_ptr<const Sprite> sprite_of(Video probed, const PictureOptions& options,
                                        int frames = 1) {
    const auto video = std::make_shared<const Video>(std::move(probed));
    return std::make_shared<const Sprite>(
        video->name, still_of(video, options.start),
        Extraction{.options = options, .frames = frames, .video = video});
}

std::shared_ptr<const Sprite> load_whole(const std::string& source, const PictureOptions& options) {
    const std::optional<int> frame = options.frame;
    if (names_text(source)) {
        refuse_later_frame(source, frame);
        return draw_text(source, options, Lettering::of_source(source), options.font);
    }
    if (std::optional<Image> drawn = drawn_picture(source)) {
        refuse_later_frame(source, frame);
        return std::make_shared<const Sprite>(source, *std::move(drawn));
    }
    if (is_video_file(source)) {
        if (frame) {
            throw Error(source + ": the frames of a video have no numbers; use --start");
        }
        return sprite_of(probe_video(source), {.start = options.start});
    }
    const std::string bytes = bytes_of(source);
    Picture picture = decode_picture(bytes, source, frame.value_or(0));
    if (options.animates && !frame && picture.frames > 1) {
        return sprite_of(probe_animation(source, bytes), {.animates = true, .start = options.start},
                         picture.frames);
    }
    return std::make_shared<const Sprite>(source, std::move(picture.image),
                                          Extraction{.file_digest = digest_of(bytes),
                                                     .options = {.frame = frame},
                                                     .frame = picture.frame,
                                                     .frames = picture.frames,
                                                     .warnings = picture.warnings,
                                                     .jpeg = kept_if_jpeg(bytes)});
}

}  // namespace

std::vector<std::string> builtin_names(std::string_view folder, std::string_view extension) {
    std::vector<std::string> names;
    for (const EmbeddedFile& file : embedded_files()) {
        if (file.path.starts_with(folder) && file.path.ends_with(extension)) {
            names.emplace_back(file.path.substr(
                folder.size(), file.path.size() - folder.size() - extension.size()));
        }
    }
    return names;
}

bool names_text(const std::string& source) {
    std::error_code missing;
    return source.starts_with(kTextPrefix) && !std::filesystem::exists(source, missing);
}

std::shared_ptr<const Sprite> load_sprite(const std::string& source,
                                          const PictureOptions& options) {
    auto sprite = part_of(load_whole(source, options), options);
    warm_heap();  // For its first click.
    return sprite;
}

std::shared_ptr<const Sprite> text_in_own_font(const std::string& source,
                                               const PictureOptions& options,
                                               const std::string& failure) {
    const std::string warning =
        fmt::format("The text is in the built-in font for now, because {}", failure);
    Lettering shown = Lettering::of_source(source);
    try {
        return draw_text(source, options, shown, "", {warning});
    } catch (const FontError&) {
        const std::u32string letters = code_points(shown.words);
        shown.words.clear();
        for (const char32_t letter : letters) {
            shown.words += letter < 0x80 ? static_cast<char>(letter) : '?';
        }
        return draw_text(source, options, shown, "", {warning});
    }
}

std::shared_ptr<const Sprite> placeholder_for(const std::string& source,
                                              const PictureOptions& options, std::string failure) {
    constexpr double kSide = 256;  // These three are in pixels.
    constexpr double kFrame = 6;
    constexpr double kStroke = 2;
    constexpr Rgba kPaper{58, 60, 72, 255};
    constexpr Rgba kLine{240, 170, 60, 255};
    const Vec2 shape = options.crop ? Vec2(options.crop->size()) : Vec2(1);
    const Vec2 size = glm::max(glm::round(shape * kSide / std::max(shape.x, shape.y)), 1.0);
    Image image{Pixel(size)};
    for (int y = 0; y < image.size().y; ++y) {
        for (int x = 0; x < image.size().x; ++x) {
            // The picture is a frame with a cross from corner to corner.
            const Vec2 inset = size / 2.0 - glm::abs(centre_of(Pixel(x, y)) - size / 2.0);
            const double off_cross = std::abs(cross(inset, size)) / glm::length(size);
            const double ink = std::max(kFrame - std::min(inset.x, inset.y), kStroke - off_cross);
            const auto mixed = [&](std::uint8_t Rgba::* channel) {
                return channel_level(
                    std::lerp(kPaper.*channel, kLine.*channel, std::clamp(ink, 0.0, 1.0)) / 255);
            };
            image.row(y)[x] = {mixed(&Rgba::r), mixed(&Rgba::g), mixed(&Rgba::b), 255};
        }
    }
    return std::make_shared<const Sprite>(
        source, std::move(image), Extraction{.options = options, .failure = std::move(failure)});
}

std::optional<std::string> bytes_as_loaded(const Sprite& sprite) {
    std::string bytes = peek_file(sprite.source(), kMaxImageBytes);
    return digest_of(bytes) == sprite.extraction().file_digest ? std::optional(std::move(bytes))
                                                               : std::nullopt;
}

std::shared_ptr<const std::string> kept_if_jpeg(std::string_view bytes) {
    return bytes.starts_with("\xff\xd8") ? std::make_shared<const std::string>(bytes) : nullptr;
}

bool can_be_copied(const Sprite& sprite) {
    return sprite.has_file() && !sprite.is_placeholder() && !sprite.plays();
}

bool matches_its_source(const Sprite& sprite) {
    return !can_be_copied(sprite) || bytes_as_loaded(sprite);
}

std::filesystem::path copy_of(const Sprite& sprite, const std::filesystem::path& folder,
                              Output& output) {
    constexpr std::size_t kLongestStem = 200;  // Bytes. A file's name may have 255.
    const std::uint64_t checksum = sprite.checksum();
    const auto shows_it = [&](const std::filesystem::path& file) {
        try {
            return std::filesystem::is_regular_file(file) &&
                   load_sprite(file.string())->checksum() == checksum;
        } catch (const Error&) {
            return false;
        }
    };
    const std::string stem =
        fmt::format("{}-{:08x}", shortened(stem_of(sprite), kLongestStem), checksum >> 32U);
    for (int number = 1;; ++number) {
        std::filesystem::path file = folder / (numbered_name(stem, number) + ".png");
        if (std::error_code missing; !std::filesystem::exists(file, missing)) {
            output.add(file, encode_png(sprite.image(), PngEffort::Quick), Flush::ToDisk);
            return file;
        }
        if (shows_it(file)) {
            return file;
        }
    }
}

}  // namespace shatterbox
