// SDL2_image draws no text, `use`, CSS or embedded picture.

#include <librsvg/rsvg.h>

#include <bit>

#include "image/decoders/svg/svg.hpp"

namespace shatterbox {
namespace {

void expect(bool succeeded, GError* const& error) {
    const Owned<GError, g_error_free> owned(error);
    ensure(succeeded, owned ? owned->message : "it cannot be drawn");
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
    const RsvgRectangle viewport{0, 0, kLeastSvgSide, kLeastSvgSide};
    GError* error = nullptr;
    rsvg_handle_get_geometry_for_layer(handle, nullptr, &viewport, &page, nullptr, &error);
    expect(error == nullptr, error);
    return {viewport, page};
}

void draw(RsvgHandle* handle, const Page& page, Image& image) {
    const Pixel size = image.size();
    const Owned<cairo_surface_t, cairo_surface_destroy> surface(
        cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(image.pixels().data()),
                                            CAIRO_FORMAT_ARGB32, size.x, size.y, 4 * size.x));
    const Owned<cairo_t, cairo_destroy> painter(cairo_create(surface.get()));
    cairo_scale(painter.get(), size.x / page.shown.width, size.y / page.shown.height);
    cairo_translate(painter.get(), -page.shown.x, -page.shown.y);
    GError* error = nullptr;
    expect(cairo_status(painter.get()) == CAIRO_STATUS_SUCCESS &&
               rsvg_handle_render_document(handle, painter.get(), &page.viewport, &error) != 0,
           error);
    cairo_surface_flush(surface.get());
    for (Rgba& pixel : image.pixels()) {
        pixel = unpremultiplied(
            unpacked(std::bit_cast<std::uint32_t>(pixel), {0xff0000, 0xff00, 0xff, 0xff000000}));
    }
}

}  // namespace

Picture decode_svg(const Request& request) {
    Picture picture;
    std::set<std::string> lacking;
    const std::string text = mended_svg(request, lacking, picture);
    // Pango complains through GLib's log, which would print on the terminal.
    const auto ignore = [](auto...) { return G_LOG_WRITER_HANDLED; };
    [[maybe_unused]] static const bool once = (g_log_set_writer_func(ignore, {}, {}), true);
    const Owned<GInputStream, g_object_unref> stream(
        g_memory_input_stream_new_from_data(text.data(), std::ssize(text), nullptr));
    GError* error = nullptr;
    // With no base file it follows no link. Its limits would refuse a large embedded photo.
    const Owned<RsvgHandle, g_object_unref> handle(rsvg_handle_new_from_stream_sync(
        stream.get(), nullptr, RSVG_HANDLE_FLAG_UNLIMITED, nullptr, &error));
    expect(handle != nullptr, error);
    rsvg_handle_set_dpi(handle.get(), kCssPixelsPerInch);
    const Page page = page_of(handle.get());
    picture.image = svg_canvas({page.shown.width, page.shown.height}, request);
    if (picture.image.size() != Pixel(1)) {
        draw(handle.get(), page, picture.image);
    }
    own_up_to(lacking, request, picture);
    return picture;
}

}  // namespace shatterbox
