#pragma once

#include <cstdint>
#include <string_view>

#include "image/image.hpp"

struct SDL_RWops;
struct SDL_Surface;

namespace shatterbox {

using SdlLoader = SDL_Surface* (*)(SDL_RWops*);

/// What it means when a loader asks for more bytes than are left.
enum class ShortRead : std::uint8_t { IsTruncation, IsHarmless };

/// Decodes with one of SDL2_image's loaders. They have no limits, so the caller checks the size.
Image load_with_sdl(std::string_view bytes, SdlLoader loader,
                    ShortRead short_read = ShortRead::IsTruncation);

}  // namespace shatterbox
