#pragma once

#include <string_view>

namespace shatterbox {

/// Throws Refused, with the format's name and what to do, if it is a known one that we cannot read.
void refuse_foreign_format(std::string_view bytes);

/// The same for raw photos that are TIFF files, whose first page is only a preview.
void refuse_camera_raw(std::string_view bytes, std::string_view extension);

}  // namespace shatterbox
