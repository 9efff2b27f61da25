#pragma once

#include <gmock/gmock.h>

#include "image/codec.hpp"
#include "platform/error.hpp"
#include "support/picture_samples.hpp"
#include "support/pictures.hpp"

namespace shatterbox {

/// The message that the file is refused with, or else "loaded".
inline std::string refusal_of(std::string_view bytes, const std::string& name = "file") {
    try {
        decode_image(bytes, name);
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
    Image image = decode_image(sample.bytes, "file");
    ASSERT_EQ(image.size(), sample.shows.size());
    for (Rgba& pixel : image.pixels()) {
        pixel = pixel.a == 0 ? Rgba{} : pixel;
    }
    EXPECT_EQ(count_differences(image, sample.shows, sample.slack), 0);
}

/// Cuts the file at every length.
inline void expect_cuts_refused(std::string_view bytes, const std::string& name) {
    constexpr std::size_t kLongestSignature = 22;
    for (std::size_t length = 0; length < bytes.size(); ++length) {
        ASSERT_THAT(refusal_of(bytes.substr(0, length), name),
                    testing::HasSubstr(length < kLongestSignature ? "cannot read" : "truncated"))
            << "cut to " << length << " of " << bytes.size();
    }
}

}  // namespace shatterbox
