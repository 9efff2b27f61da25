#pragma once

#include <filesystem>

namespace shatterbox {

/// Where a font is. With no file, it is the bold one that is compiled in.
struct FontPlace {
    std::filesystem::path file{};
    long index = 0;  ///< As FreeType numbers the fonts of a collection, and their named variations.
};

}  // namespace shatterbox
