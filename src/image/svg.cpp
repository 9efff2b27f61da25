#include <librsvg/rsvg.h>
#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <mutex>
#include <string>

#include "image/decoders.hpp"
#include "image/markup.hpp"

namespace shatterbox {
namespace {

// Pixels on the long side: enough for fine cracks, and still quick to draw.
constexpr double kLeastSide = 1024;
constexpr double kMostSide = 2048;
constexpr double kCssPixelsPerInch = 96;
constexpr std::size_t kMaxTextBytes = std::size_t{128} << 20U;
constexpr int kMaxDepth = 256;  // librsvg recurses, and would run out of stack.
constexpr std::size_t kSniffedBytes = 65536;

template <class Type, auto release>
using Owned = std::unique_ptr<Type, decltype([](Type* owned) { release(owned); })>;
using Handle = Owned<RsvgHandle, g_object_unref>;

[[noreturn]] void fail(GError* error) {
    const Owned<GError, g_error_free> owned(error);
    const std::string_view text = error != nullptr ? error->message : "it cannot be drawn";
    throw Damaged(std::string(text.substr(0, text.find('\n'))));
}

/// Pango and GdkPixbuf complain through GLib's log, which would print on the terminal.
void silence_log() {
    static std::once_flag once;
    std::call_once(once, [] {
        g_log_set_writer_func(
            [](GLogLevelFlags, const GLogField*, gsize, gpointer) { return G_LOG_WRITER_HANDLED; },
            nullptr, nullptr);
    });
}

/// librsvg leaves out a picture that it cannot read without a word, and has no limit for its size.
void check_picture(std::string link, SizeLimit limit) {
    if (!link.empty() && !link.starts_with("data:")) {
        throw Refused(
            "the drawing links to another picture, and links are not followed; embed that picture "
            "or export the drawing as PNG");
    }
    constexpr std::string_view kMark = ";base64,";
    const std::size_t mark = link.find(kMark);
    if (mark == std::string::npos || link.size() < mark + kMark.size() + 2) {
        return;
    }
    gsize length = 0;
    const guchar* data = g_base64_decode_inplace(&link[mark + kMark.size()], &length);
    const std::string_view bytes(reinterpret_cast<const char*>(data), length);
    try {
        if (is_png(bytes)) {
            decode_png(bytes, limit);
        } else if (is_jpeg(bytes)) {
            decode_jpeg(bytes, limit);
        } else if (is_gif(bytes)) {
            decode_gif(bytes, limit);
        } else if (!is_svg(bytes)) {
            throw Refused(
                "the drawing holds a picture that is not PNG, JPEG or GIF; export the drawing as "
                "PNG");
        }
    } catch (const Truncated&) {
        throw Damaged("a picture in it is truncated");
    }
}

/// With no base file, librsvg follows no reference out of the document.
Handle parse(std::string_view text, SizeLimit limit) {
    MarkupSurvey survey = survey_markup(text);
    if (!survey.is_closed) {
        throw Truncated();
    }
    if (survey.depth > kMaxDepth) {
        throw Refused("the drawing's elements are nested over 256 deep; export it as PNG");
    }
    for (std::string& link : survey.image_links) {
        check_picture(std::move(link), limit);
    }
    silence_log();
    text.remove_prefix(text.find_first_not_of(" \t\r\n"));  // XML allows none before its heading.
    const Owned<GInputStream, g_object_unref> stream(g_memory_input_stream_new_from_data(
        text.data(), static_cast<gssize>(text.size()), nullptr));
    GError* error = nullptr;
    // The parser's limits stop entities from multiplying, but would refuse a large embedded photo.
    Handle handle(rsvg_handle_new_from_stream_sync(
        stream.get(), nullptr,
        survey.has_entities ? RSVG_HANDLE_FLAGS_NONE : RSVG_HANDLE_FLAG_UNLIMITED, nullptr,
        &error));
    if (!handle) {
        fail(error);
    }
    rsvg_handle_set_dpi(handle.get(), kCssPixelsPerInch);
    return handle;
}

struct Page {
    RsvgRectangle viewport;  ///< What percentages refer to.
    RsvgRectangle shown;
};

/// The drawing's stated size, or else its view box, or else the bounds of what it draws.
Page page_of(RsvgHandle* handle) {
    RsvgRectangle page{};
    if (rsvg_handle_get_intrinsic_size_in_pixels(handle, &page.width, &page.height) != 0) {
        return {page, page};
    }
    gboolean has_view_box = 0;
    rsvg_handle_get_intrinsic_dimensions(handle, nullptr, nullptr, nullptr, nullptr, &has_view_box,
                                         &page);
    if (has_view_box != 0) {
        page.x = page.y = 0;
        return {page, page};
    }
    const RsvgRectangle viewport{0, 0, kLeastSide, kLeastSide};
    GError* error = nullptr;
    if (rsvg_handle_get_geometry_for_layer(handle, nullptr, &viewport, &page, nullptr, &error) ==
        0) {
        fail(error);
    }
    return {viewport, page};
}

void draw(RsvgHandle* handle, const Page& page, Image& image) {
    const Pixel size = image.size();
    const Owned<cairo_surface_t, cairo_surface_destroy> surface(cairo_image_surface_create_for_data(
        reinterpret_cast<unsigned char*>(image.pixels().data()), CAIRO_FORMAT_ARGB32, size.x,
        size.y, static_cast<int>(image.row(0).size_bytes())));
    const Owned<cairo_t, cairo_destroy> painter(cairo_create(surface.get()));
    cairo_scale(painter.get(), size.x / page.shown.width, size.y / page.shown.height);
    cairo_translate(painter.get(), -page.shown.x, -page.shown.y);
    if (const cairo_status_t status = cairo_status(painter.get()); status != CAIRO_STATUS_SUCCESS) {
        throw Damaged(cairo_status_to_string(status));
    }
    GError* error = nullptr;
    if (rsvg_handle_render_document(handle, painter.get(), &page.viewport, &error) == 0) {
        fail(error);
    }
    cairo_surface_flush(surface.get());
}

Rgba from_cairo(Rgba stored) {
    const auto argb = std::bit_cast<std::uint32_t>(stored);
    const auto level = [argb](unsigned shift) { return static_cast<std::uint8_t>(argb >> shift); };
    return unpremultiplied({level(16), level(8), level(0), level(24)});
}

struct Unpacked {
    std::string text;
    int status = Z_OK;  ///< Z_OK if it stopped at the limit.
};

Unpacked gunzip(std::string_view bytes, std::size_t max_bytes) {
    constexpr int kGzipWindow = 16 + MAX_WBITS;
    z_stream stream{};
    stream.next_in = unsigned_data(bytes);
    stream.avail_in = static_cast<uInt>(std::min(bytes.size(), kMaxTextBytes));
    Unpacked unpacked{"", inflateInit2(&stream, kGzipWindow)};
    const Owned<z_stream, inflateEnd> started(&stream);
    std::array<char, 16384> block{};
    while (unpacked.status == Z_OK && unpacked.text.size() <= max_bytes) {
        stream.next_out = reinterpret_cast<Bytef*>(block.data());
        stream.avail_out = block.size();
        unpacked.status = inflate(&stream, Z_NO_FLUSH);
        unpacked.text.append(block.data(), block.size() - stream.avail_out);
    }
    return unpacked;
}

}  // namespace

bool is_svg(std::string_view bytes) {
    return root_element(bytes) == "svg";
}

Image decode_svg(std::string_view bytes, SizeLimit limit) {
    if (bytes.size() > kMaxTextBytes) {
        throw Refused("the drawing has over 128 MiB of text; export it as PNG");
    }
    const Handle handle = parse(bytes, limit);
    const Page page = page_of(handle.get());
    const Vec2 extent(page.shown.width, page.shown.height);
    const double side = std::max(extent.x, extent.y);
    Image image;
    if (extent.x > 0 && extent.y > 0 && std::isfinite(side)) {
        const Pixel size(glm::round(extent / side * std::clamp(side, kLeastSide, kMostSide)));
        image = Image(limit.check(std::max(size.x, 1), std::max(size.y, 1)));
        draw(handle.get(), page, image);
    }
    std::ranges::transform(image.pixels(), image.pixels().begin(), from_cairo);
    if (std::ranges::all_of(image.pixels(), [](Rgba pixel) { return pixel.a == 0; })) {
        throw Refused(
            "the drawing has no visible pixel; if it relies on scripts, animation, foreignObject, "
            "other files or missing fonts, export it as PNG");
    }
    return image;
}

bool is_svgz(std::string_view bytes) {
    return bytes.starts_with("\x1f\x8b") && is_svg(gunzip(bytes, kSniffedBytes).text);
}

Image decode_svgz(std::string_view bytes, SizeLimit limit) {
    const Unpacked unpacked = gunzip(bytes, kMaxTextBytes);
    if (unpacked.status == Z_BUF_ERROR) {
        throw Truncated();
    }
    if (unpacked.status != Z_OK && unpacked.status != Z_STREAM_END) {
        throw Damaged("it cannot be unpacked");
    }
    return decode_svg(unpacked.text, limit);
}

}  // namespace shatterbox
