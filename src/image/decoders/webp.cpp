// SDL2_image 2.6 refuses animations.

#include <webp/demux.h>

#include "image/decoders/decoders.hpp"

namespace shatterbox {

Picture decode_webp(const Request& request) {
    const WebPData data{unsigned_data(request.bytes), request.bytes.size()};
    if (Pixel stated{}; WebPGetInfo(data.bytes, data.size, &stated.x, &stated.y) != 0) {
        request.check(stated.x, stated.y);
    }
    ByteReader container(request.bytes, 4);
    container.require(container.little(4));
    const Owned<WebPAnimDecoder, WebPAnimDecoderDelete> decoder(WebPAnimDecoderNew(&data, nullptr));
    WebPAnimInfo info{};
    ensure(decoder && WebPAnimDecoderGetInfo(decoder.get(), &info) != 0, "its chunks are wrong");
    const Pixel size = request.check(info.canvas_width, info.canvas_height);
    Picture picture{.image = {}, .frame = 0, .frames = static_cast<int>(info.frame_count)};
    do {
        std::uint8_t* canvas = nullptr;
        int time = 0;
        ensure(WebPAnimDecoderGetNext(decoder.get(), &canvas, &time) != 0, "it cannot be decoded");
        picture.image = copied_rows(canvas, 4 * size.x, size);
    } while (++picture.frame < picture.frames && !request.wants(picture));
    const auto chunk_of = [&](const char* type) {
        WebPChunkIterator found{};  // It holds nothing that needs releasing.
        WebPDemuxGetChunk(WebPAnimDecoderGetDemuxer(decoder.get()), type, 1, &found);
        return std::string(found.chunk.bytes, found.chunk.bytes + found.chunk.size);
    };
    picture.profile = chunk_of("ICCP");
    if (const std::string exif = chunk_of("EXIF"); !exif.empty()) {
        read_exif(exif, picture);
    }
    return picture;
}

}  // namespace shatterbox
