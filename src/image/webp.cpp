#include <webp/decode.h>
#include <webp/demux.h>

#include <memory>

#include "image/byte_reader.hpp"
#include "image/decoders.hpp"
#include "image/orientation.hpp"

namespace shatterbox {
namespace {

int orientation_of(const WebPDemuxer& file) {
    WebPChunkIterator chunk{};
    if (WebPDemuxGetChunk(&file, "EXIF", 1, &chunk) == 0) {
        return kStoredUpright;
    }
    const std::string_view exif(reinterpret_cast<const char*>(chunk.chunk.bytes), chunk.chunk.size);
    WebPDemuxReleaseChunkIterator(&chunk);
    return exif_orientation(exif);
}

/// The demuxer has made sure that the frame lies within the canvas.
bool draw_first_frame(const WebPDemuxer& file, Image& canvas) {
    WebPIterator frame{};
    if (WebPDemuxGetFrame(&file, 1, &frame) == 0) {
        return false;
    }
    const std::span<Rgba> target =
        canvas.pixels().subspan(frame.y_offset * canvas.size().x + frame.x_offset);
    const bool drawn =
        WebPDecodeRGBAInto(frame.fragment.bytes, frame.fragment.size,
                           reinterpret_cast<std::uint8_t*>(target.data()), target.size_bytes(),
                           static_cast<int>(canvas.row(0).size_bytes())) != nullptr;
    WebPDemuxReleaseIterator(&frame);
    return drawn;
}

}  // namespace

bool is_webp(std::string_view bytes) {
    return bytes.starts_with("RIFF") && has_at(bytes, 8, "WEBP");
}

Image decode_webp(std::string_view bytes, SizeLimit limit) {
    if (Pixel stated{};
        WebPGetInfo(unsigned_data(bytes), bytes.size(), &stated.x, &stated.y) != 0) {
        limit.check(stated.x, stated.y);
    }
    ByteReader container(bytes, 4);
    container.require(container.little(4));

    const WebPData data{unsigned_data(bytes), bytes.size()};
    const std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> file(WebPDemux(&data),
                                                                        WebPDemuxDelete);
    if (!file) {
        throw Damaged("its chunks do not add up");
    }
    Image canvas(limit.check(WebPDemuxGetI(file.get(), WEBP_FF_CANVAS_WIDTH),
                             WebPDemuxGetI(file.get(), WEBP_FF_CANVAS_HEIGHT)));
    if (!draw_first_frame(*file, canvas)) {
        throw Damaged("its pixels cannot be decoded");
    }
    return turned_upright(std::move(canvas), orientation_of(*file));
}

}  // namespace shatterbox
