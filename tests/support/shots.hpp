#pragma once

#include <gtest/gtest.h>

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

}  // namespace shatterbox
