#pragma once

#include <string_view>

#include "image/decoding.hpp"

// Each format has a test of its first bytes, and a decoder that checks the size before it takes
// memory for it. codec.cpp has the table of them.
namespace shatterbox {

bool is_png(std::string_view bytes);
Image decode_png(std::string_view bytes, SizeLimit limit);

bool is_jpeg(std::string_view bytes);
Image decode_jpeg(std::string_view bytes, SizeLimit limit);

bool is_webp(std::string_view bytes);
Image decode_webp(std::string_view bytes, SizeLimit limit);

bool is_gif(std::string_view bytes);
Image decode_gif(std::string_view bytes, SizeLimit limit);

bool is_tiff(std::string_view bytes);
Image decode_tiff(std::string_view bytes, SizeLimit limit);

bool is_bmp(std::string_view bytes);
Image decode_bmp(std::string_view bytes, SizeLimit limit);

bool is_tga(std::string_view bytes);
Image decode_tga(std::string_view bytes, SizeLimit limit);

bool is_qoi(std::string_view bytes);
Image decode_qoi(std::string_view bytes, SizeLimit limit);

bool is_svg(std::string_view bytes);
Image decode_svg(std::string_view bytes, SizeLimit limit);

bool is_svgz(std::string_view bytes);
Image decode_svgz(std::string_view bytes, SizeLimit limit);

bool is_ico(std::string_view bytes);
Image decode_ico(std::string_view bytes, SizeLimit limit);

bool is_pnm(std::string_view bytes);
Image decode_pnm(std::string_view bytes, SizeLimit limit);

bool is_pcx(std::string_view bytes);
Image decode_pcx(std::string_view bytes, SizeLimit limit);

bool is_xpm(std::string_view bytes);
Image decode_xpm(std::string_view bytes, SizeLimit limit);

bool is_xcf(std::string_view bytes);
Image decode_xcf(std::string_view bytes, SizeLimit limit);

bool is_lbm(std::string_view bytes);
Image decode_lbm(std::string_view bytes, SizeLimit limit);

bool is_xv(std::string_view bytes);
Image decode_xv(std::string_view bytes, SizeLimit limit);

/// A BMP as an icon holds it: with no file header, and with a mask after its colours.
Image decode_icon_bitmap(std::string_view bytes, SizeLimit limit);

}  // namespace shatterbox
