#include "support/clips.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <webp/demux.h>
#include <nlohmann/json.hpp>

#include <cstring>

namespace shatterbox {
namespace {

std::vector<Image> decode_webp(const std::string& bytes) {
    const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(
        WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
    WebPAnimInfo info{};
    std::vector<Image> frames;
    EXPECT_TRUE(decoder && WebPAnimDecoderGetInfo(decoder.get(), &info) != 0);
    std::uint8_t* pixels = nullptr;
    for (int milliseconds = 0;
         frames.size() < info.frame_count &&
         WebPAnimDecoderGetNext(decoder.get(), &pixels, &milliseconds) != 0;) {
        Image& frame = frames.emplace_back(Pixel(info.canvas_width, info.canvas_height));
        std::memcpy(frame.pixels().data(), pixels, frame.bytes().size());
    }
    return frames;
}

std::vector<Image> decode_with_ffmpeg(const Workspace& files, const std::string& file) {
    Arguments command{"ffmpeg",      "-v",         "error",
                      "-i",          file,         "-fps_mode",
                      "passthrough", "-sws_flags", "accurate_rnd+full_chroma_int",
                      "-f",          "rawvideo",   "-pix_fmt",
                      "rgba",        "-"};
    const nlohmann::json video = probe_clip(files, file)["streams"][0];
    if (video["codec_name"] == "vp9") {  // ffmpeg's own decoder drops the alpha.
        command.insert(command.begin() + 1, {"-c:v", "libvpx-vp9"});
    }
    const std::string bytes = output_of(files, command);
    const Image blank({video["width"].get<int>(), video["height"].get<int>()});
    std::vector<Image> frames(bytes.size() / blank.bytes().size(), blank);
    for (std::size_t i = 0; i < frames.size(); ++i) {
        std::memcpy(frames[i].pixels().data(), &bytes[i * blank.bytes().size()],
                    blank.bytes().size());
    }
    return frames;
}

}  // namespace

std::string output_of(const Workspace& files, const Arguments& command) {
    const Finished finished = TestProcess(files, command).wait();
    EXPECT_EQ(finished.status, 0) << finished.err;
    return finished.out;
}

nlohmann::json probe_clip(const Workspace& files, const std::string& file) {
    return nlohmann::json::parse(output_of(
        files, {"ffprobe", "-v", "error", "-of", "json", "-show_streams", "-show_format", file}));
}

std::vector<Image> decode_clip(const Workspace& files, const std::string& file) {
    std::vector<Image> frames;
    if (file.ends_with(".webp")) {
        frames = decode_webp(files.read(file));
    } else if (std::filesystem::is_directory(files.path(file))) {
        for (std::string name;
             files.has(name = fmt::format("{}/frame_{:05}.png", file, frames.size() + 1));) {
            frames.push_back(files.read_image(name));
        }
    } else {
        frames = decode_with_ffmpeg(files, file);
    }
    // Decoders differ in the colour of what cannot be seen.
    for (Image& frame : frames) {
        std::ranges::replace_if(frame.pixels(), [](Rgba pixel) { return pixel.a == 0; }, Rgba());
    }
    return frames;
}

PixelBox box_of_opaque(const Image& image) {
    PixelBox box{image.size(), {0, 0}};
    for (int y = 0; y < image.size().y; ++y) {
        const auto row = image.row(y);
        for (int x = 0; x < image.size().x; ++x) {
            if (row[x].a >= 128) {
                box = {glm::min(box.min, {x, y}), glm::max(box.max, {x + 1, y + 1})};
            }
        }
    }
    return box.max == Pixel(0) ? PixelBox() : box;
}

int count_visible(const Image& image) {
    return count_in(image, [](Rgba pixel) { return pixel.a > 0; });
}

}  // namespace shatterbox
