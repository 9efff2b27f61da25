#pragma once

#include <gtest/gtest.h>

#include "scene/scene.hpp"
#include "scene/shot_options.hpp"

namespace shatterbox {

/// From the keys of options and their text.
inline Shot shot_of(std::initializer_list<std::pair<std::string_view, std::string_view>> options) {
    Shot shot;
    for (const auto& [key, text] : options) {
        EXPECT_TRUE(shot_option(key).parse(shot, text)) << key << text;
    }
    return shot;
}

/// Of a lone picture, by its first strike.
inline Pixel struck_pixel(const Scene& scene) {
    return pixel_at(scene.objects.at(0).placement().unapply(
        std::get<ShatterAction>(scene.actions.at(0).action).point));
}

}  // namespace shatterbox
