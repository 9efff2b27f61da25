#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "geometry/work_budget.hpp"
#include "image/image.hpp"

namespace shatterbox {

constexpr int kMaxImageSide = 16384;
constexpr std::int64_t kMaxImagePixels = 150'000'000;

struct Picture {
    Image image;
    std::string profile{};  ///< The file's ICC profile.
    int orientation = 1;    ///< How the file stores it, as EXIF numbers the eight ways.
    int frame = 1;
    int frames = 1;
    std::vector<std::string> warnings{};  ///< What of the file is not shown as it should be.
};

std::vector<std::string> picture_extensions();
/// Whether the first bytes are those of a picture, in a format that is read or in a raw one.
bool starts_as_picture(std::string_view start);
/// With its dot, for bytes that decode_picture takes.
std::string_view usual_extension(std::string_view bytes);

/// Upright and in sRGB. Frame 0 is the first that shows anything. Throws an Error that starts with
/// `name` if the bytes are not a whole picture within the limits. Any thread may call it.
Picture decode_picture(std::string_view bytes, const std::string& name, int frame = 0,
                       std::int64_t max_pixels = kMaxImagePixels);

/// The same for bytes from a stranger. It can reach no reader but those of PNG and JPEG, and starts
/// no program, so of an animation it gives the still picture.
Picture decode_png_or_jpeg(std::string_view bytes, const std::string& name,
                           std::int64_t max_pixels = kMaxImagePixels, WorkMeter meter = {});

/// Throws what decode_picture would, if the start of a file already shows that it is too large or
/// of a kind that cannot be read.
void check_image_header(std::string_view first_bytes, const std::string& name);

/// How many pixels the start of a file says that it has, or 0 if it does not say.
std::int64_t stated_pixels(std::string_view first_bytes, const std::string& name);

enum class PngEffort : std::uint8_t { Small, Quick };

std::string encode_png(const Image& image, PngEffort effort = PngEffort::Small);

}  // namespace shatterbox
