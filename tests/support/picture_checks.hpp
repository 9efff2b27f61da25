#pragma once

#include <gmock/gmock.h>

#include "image/codec.hpp"
#include "platform/error.hpp"
#include "support/picture_samples.hpp"
#include "support/pictures.hpp"

namespace shatterbox {

inline Image image_in(std::string_view bytes, const std::string& name, int frame = 0) {
    return decode_picture(bytes, name, frame).image;
}

/// The message that the file is refused with, or else "loaded".
inline std::string refusal_of(std::string_view bytes, const std::string& name = "file") {
    try {
        image_in(bytes, name);
        return "loaded";
    } catch (const Error& error) {
        EXPECT_THAT(error.what(), testing::StartsWith(name + ": "));
        return error.what();
    }
}

/// The colour of a clear pixel does not count. The file is given no name to go by.
inline void expect_shown(const PictureSample& sample) {
    SCOPED_TRACE(sample.name);
    ASSERT_EQ(refusal_of(sample.bytes), "loaded");
    Image image = image_in(sample.bytes, "file");
    ASSERT_EQ(image.size(), sample.shows.size());
    for (Rgba& pixel : image.pixels()) {
        pixel = pixel.a == 0 ? Rgba{} : pixel;
    }
    EXPECT_EQ(count_differences(image, sample.shows, sample.slack), 0);
}

/// What comes after the last pixel, and holds none.
inline std::size_t end_marker_bytes(std::string_view bytes) {
    for (const auto& [start, length] :
         {std::pair("\x89PNG", 12), {"qoif", 8}, {"\xff\xd8", 2}, {"GIF", 1}, {"/* XPM", 2}}) {
        if (bytes.starts_with(start)) {
            return length;
        }
    }
    return bytes.starts_with("BM") && bytes.ends_with(octets({0, 1})) ? 2 : 0;
}

/// Cuts the file at every length. It may lack only its end marker.
inline void expect_cuts_refused(std::string_view bytes, const std::string& name) {
    constexpr std::size_t kLongestSignature = 22;
    const std::size_t pixels_end = bytes.size() - end_marker_bytes(bytes);
    for (std::size_t length = 0; length < pixels_end; ++length) {
        if (bytes.starts_with("GIF") &&
            refusal_of(std::string(bytes, 0, length) + ";") == "loaded") {
            continue;  // Cut between frames, it is a shorter animation.
        }
        ASSERT_THAT(refusal_of(bytes.substr(0, length), name),
                    testing::HasSubstr(length < kLongestSignature ? "cannot read" : "truncated"))
            << name << " cut to " << length << " of " << bytes.size();
    }
    for (std::size_t length = pixels_end; length < bytes.size(); ++length) {
        ASSERT_EQ(refusal_of(bytes.substr(0, length), name), "loaded") << length;
        EXPECT_EQ(image_in(bytes.substr(0, length), name), image_in(bytes, name)) << name;
    }
}

}  // namespace shatterbox
