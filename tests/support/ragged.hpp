#pragma once

#include <span>
#include <string_view>

#include "image/image.hpp"

namespace shatterbox {

/// A kind of picture whose outline is far longer than its size suggests.
struct RaggedKind {
    std::string_view name;
    Image (*draw)(int side);
};

std::span<const RaggedKind> ragged_kinds();

/// Strands that cross, on a disc.
Image hair_image(int side);
/// A page of letters that are `letter` pixels high.
Image text_image(int side, int letter);

}  // namespace shatterbox
