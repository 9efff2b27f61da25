#include "scene/picture_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "image/colour_name.hpp"
#include "platform/names.hpp"
#include "platform/numbers.hpp"

namespace shatterbox {
namespace {

/// Empty unless there are just so many.
std::vector<int> whole_numbers(std::string_view text, std::size_t count) {
    constexpr double kLargest = 1e6;
    const std::vector<double> numbers = parse_numbers(text, ',');
    const bool fit = numbers.size() == count && std::ranges::all_of(numbers, [](double number) {
                         return number >= 0 && number <= kLargest && number == std::floor(number);
                     });
    return fit ? std::vector<int>(numbers.begin(), numbers.end()) : std::vector<int>();
}

bool parse_crop(PictureOptions& options, std::string_view text) {
    const std::vector<int> numbers = whole_numbers(text, 4);
    if (numbers.empty() || numbers[2] == 0 || numbers[3] == 0) {
        return false;
    }
    const Pixel corner(numbers[0], numbers[1]);
    options.crop = PixelBox{corner, corner + Pixel(numbers[2], numbers[3])};
    return true;
}

std::string crop_text(const PictureOptions& options) {
    const std::optional<PixelBox>& crop = options.crop;
    return crop ? fmt::format("{},{},{},{}", crop->min.x, crop->min.y, crop->size().x,
                              crop->size().y)
                : "";
}

bool parse_frame(PictureOptions& options, std::string_view text) {
    const std::vector<int> numbers = whole_numbers(text, 1);
    options.frame = numbers.empty() ? 0 : numbers[0];
    return options.frame > 0;
}

std::string frame_text(const PictureOptions& options) {
    return options.frame ? std::to_string(*options.frame) : "";
}

bool parse_key(PictureOptions& options, std::string_view text) {
    options.colour_key = colour_named(text);
    return options.colour_key.has_value();
}

std::string key_text(const PictureOptions& options) {
    return options.colour_key ? name_of(*options.colour_key) : "";
}

bool parse_animate(PictureOptions& options, std::string_view text) {
    options.animates = text == "true";
    return options.animates || text == "false";
}

std::string animate_text(const PictureOptions& options) {
    return options.animates ? "true" : "";
}

bool parse_start(PictureOptions& options, std::string_view text) {
    const std::optional<double> seconds = parse_number(text);
    options.start = seconds.value_or(0);
    return seconds && std::abs(*seconds) <= kVideoStart.max;
}

std::string start_text(const PictureOptions& options) {
    return options.start != 0 ? fmt::format("{}", options.start) : "";
}

bool parse_font(PictureOptions& options, std::string_view text) {
    options.font = text;
    return text.find('\0') == std::string_view::npos;
}

std::string font_text(const PictureOptions& options) {
    return options.font;
}

bool parse_alignment(PictureOptions& options, std::string_view text) {
    const std::optional<std::size_t> index =
        match_name(folded(text) == "centre" ? "center" : text, kAlignmentNames);
    options.alignment = static_cast<Alignment>(index.value_or(0));
    return index.has_value();
}

std::string alignment_text(const PictureOptions& options) {
    return std::string(options.alignment == Alignment::Centre
                           ? ""
                           : kAlignmentNames[static_cast<std::size_t>(options.alignment)]);
}

constexpr auto kOptions = std::to_array<PictureOption>({
    {"crop", "--crop", "X,Y,W,H", "X,Y,W,H in whole pixels, such as 64,0,32,32",
     "Use this part of an image, such as one cell of a sheet", parse_crop, crop_text},
    {"frame", "--frame", "N", "a whole number from 1",
     "Use this frame of an animation. Default: the first that shows anything", parse_frame,
     frame_text},
    {"color_key", "--color-key", "'#RRGGBB'", "a colour such as '#ff00ff'",
     "Clear just this colour everywhere in an image, holes included. --cutout cleans its fringe",
     parse_key, key_text},
    {"animate", "--animate", "", "true or false",
     "Play an animated GIF, WebP or APNG, as a video plays", parse_animate, animate_text},
    {"start", "--start", "N", "a number of seconds",
     "The second of a video at which it begins. Below 0, it waits on its first frame", parse_start,
     start_text},
    {"font", "--font", "NAME_OR_FILE", "an installed font's name, or a font file",
     "Draw text in this font, such as 'DejaVu Serif Bold' or brand.otf", parse_font, font_text},
    {"align", "--align", "SIDE", "left, center or right",
     "Line up the lines of a text: left, center or right. Default: center", parse_alignment,
     alignment_text},
});

}  // namespace

PictureOptions PictureOptions::of_whole() const {
    PictureOptions whole = *this;
    whole.crop.reset();
    whole.colour_key.reset();
    return whole;
}

std::vector<std::string> PictureOptions::arguments() const {
    std::vector<std::string> words;
    for (const PictureOption& option : kOptions) {
        if (const std::string value = option.text(*this); !value.empty()) {
            words.emplace_back(option.flag);
            words.insert(words.end(), option.form.empty() ? 0 : 1, value);
        }
    }
    return words;
}

std::span<const PictureOption> picture_options() {
    return kOptions;
}

}  // namespace shatterbox
