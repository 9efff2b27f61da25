// SDL2_image gives the first frame without its canvas, or else all of them at once.

#include <gif_lib.h>

#include "image/decoders/decoders.hpp"

namespace shatterbox {
namespace {

struct Source {
    std::string_view rest;
    bool ran_out = false;
};

int on_gif_read(GifFileType* gif, GifByteType* to, int count) {
    auto& source = *static_cast<Source*>(gif->UserData);
    const std::size_t copied = source.rest.copy(reinterpret_cast<char*>(to), count);
    source.rest.remove_prefix(copied);
    source.ran_out = source.ran_out || std::cmp_less(copied, count);
    return static_cast<int>(copied);
}

using Gif = Owned<GifFileType, [](GifFileType* gif) { DGifCloseFile(gif, nullptr); }>;

void expect(int status, const GifFileType& gif) {
    ensure_whole(!static_cast<const Source*>(gif.UserData)->ran_out);
    const char* text = GifErrorString(gif.Error);
    ensure(status == GIF_OK, text != nullptr ? text : "a frame cannot be decoded");
}

Pixel end_of(const GifImageDesc& frame) {
    return {frame.Left + frame.Width, frame.Top + frame.Height};
}

/// What lies outside the canvas is left out.
void draw_frame(GifFileType& gif, int clear_index, Image& canvas) {
    const GifImageDesc& frame = gif.Image;
    const ColorMapObject* map = frame.ColorMap != nullptr ? frame.ColorMap : gif.SColorMap;
    expect(map != nullptr && frame.Width > 0 ? GIF_OK : GIF_ERROR, gif);
    std::array<GifColorType, 256> colours{};
    std::copy_n(map->Colors, map->ColorCount, colours.begin());  // NOLINT(*NullDereference)
    const Pixel shown = glm::min(end_of(frame), canvas.size()) - Pixel(frame.Left, frame.Top);
    using Passes = std::vector<std::pair<int, int>>;  // First row and step.
    std::vector<GifPixelType> indices(frame.Width);
    for (const auto& [first, step] :
         frame.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}}) {
        for (int y = first; y < frame.Height; y += step) {
            expect(DGifGetLine(&gif, indices.data(), frame.Width), gif);
            for (int x = 0; y < shown.y && x < shown.x; ++x) {
                const GifColorType rgb = colours.at(indices[x]);
                Rgba& pixel = canvas.row(frame.Top + y)[frame.Left + x];
                pixel = indices[x] == clear_index ? pixel : Rgba{rgb.Red, rgb.Green, rgb.Blue, 255};
            }
        }
    }
}

/// `before` is the canvas as the frame found it.
void dispose(const GifImageDesc& frame, int how, Image before, Image& canvas) {
    const Pixel end = glm::min(end_of(frame), canvas.size());
    for (int y = frame.Top; how == DISPOSE_BACKGROUND && y < end.y && frame.Left < end.x; ++y) {
        std::ranges::fill(canvas.row(y).first(end.x).subspan(frame.Left), Rgba());
    }
    if (how == DISPOSE_PREVIOUS) {
        canvas = std::move(before);
    }
}

bool is_last(GifRecordType record, std::string_view rest) {
    return record == TERMINATE_RECORD_TYPE || (record == IMAGE_DESC_RECORD_TYPE && rest.empty());
}

}  // namespace

// It goes on to the end, to count the frames and to notice a cut in a later one.
Picture decode_gif(const Request& request) {
    constexpr GraphicsControlBlock kPlain{DISPOSAL_UNSPECIFIED, false, 0, NO_TRANSPARENT_COLOR};
    Source source{request.bytes};
    const Gif gif(DGifOpen(&source, on_gif_read, nullptr));
    ensure_whole(gif != nullptr);
    request.check(std::max(gif->SWidth, 1), std::max(gif->SHeight, 1));
    Picture picture{.image = {}, .frames = 0};
    GraphicsControlBlock control = kPlain;
    bool found = false;
    GifRecordType record = UNDEFINED_RECORD_TYPE;
    // Some encoders leave zeros between records, and some leave out the trailer.
    for (std::string_view& rest = source.rest; !is_last(record, rest);) {
        rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of('\0')));
        expect(DGifGetRecordType(gif.get(), &record), *gif);
        GifByteType* block = nullptr;
        if (int code = 0; record == EXTENSION_RECORD_TYPE) {
            expect(DGifGetExtension(gif.get(), &code, &block), *gif);
            if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr) {
                DGifExtensionToGCB(block[0], block + 1, &control);
            }
        } else if (record == IMAGE_DESC_RECORD_TYPE) {
            expect(DGifGetImageHeader(gif.get()), *gif);
            const GifImageDesc& frame = gif->Image;
            if (++picture.frames == 1) {  // As in browsers, the canvas grows to hold it.
                const Pixel size = glm::max(end_of(frame), Pixel(gif->SWidth, gif->SHeight));
                picture.image = Image(request.check(size.x, size.y));
            }
            if (found) {
                expect(DGifGetCode(gif.get(), &code, &block), *gif);
            } else {
                Image before = control.DisposalMode == DISPOSE_PREVIOUS ? picture.image : Image();
                draw_frame(*gif, control.TransparentColor, picture.image);
                picture.frame = picture.frames;
                found = request.wants(picture);
                dispose(frame, found ? DISPOSE_DO_NOT : control.DisposalMode, std::move(before),
                        picture.image);
            }
            control = kPlain;
        }
        while (block != nullptr) {
            expect(DGifGetExtensionNext(gif.get(), &block), *gif);
        }
    }
    ensure(picture.frames > 0, "it has no frame");
    return picture;
}

}  // namespace shatterbox
