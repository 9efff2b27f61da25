#include <future>

#include "support/picture_checks.hpp"
#include "support/program_test.hpp"

namespace shatterbox {
namespace {

TEST(Pictures, ShowWhatTheirFilesHold) {
    for (const PictureSample& sample : picture_samples()) {
        expect_shown(sample);
    }
}

TEST(Pictures, IgnoreBytesAfterTheirEnd) {
    for (PictureSample sample : picture_samples()) {
        sample.bytes += big(4, {24}) + "ftypmp42 as in a motion photo \xff\xd8\xff";
        expect_shown(sample);
    }
}

TEST(Pictures, AreRefusedWhereverTheyAreCut) {
    for (const PictureSample& sample : picture_samples()) {
        expect_cuts_refused(sample.bytes, sample.name);
    }
}

TEST(Pictures, ComeOutUprightFromAllEightOrientations) {
    const std::vector<Image> stored{drawn({"RGB", "WK-"}),     drawn({"BGR", "-KW"}),
                                    drawn({"-KW", "BGR"}),     drawn({"WK-", "RGB"}),
                                    drawn({"RW", "GK", "B-"}), drawn({"B-", "GK", "RW"}),
                                    drawn({"-B", "KG", "WR"}), drawn({"WR", "KG", "-B"})};
    for (int orientation = 1; orientation <= 8; ++orientation) {
        SCOPED_TRACE(orientation);
        const Image& image = stored[orientation - 1];
        const std::string exif = exif_block(orientation);
        std::string png = encode_png(image);
        png.insert(png.size() - 12, png_chunk("eXIf", exif));
        const std::string webp =
            webp_file(image.size(), 8, webp_frame(image) + riff_chunk("EXIF", exif));
        const std::string tiff =
            tiff_file(image.size(), {{258, {8}}, {262, {2}}, {274, {orientation}}, {277, {4}}},
                      {std::string(image.bytes())});
        expect_shown({"JPEG", jpeg_file(enlarged(image, 8), JpegKind::Baseline, exif),
                      enlarged(stored[0], 8), 2});
        expect_shown({"PNG", png, stored[0]});
        expect_shown({"WebP", webp, stored[0]});
        expect_shown({"TIFF", tiff, stored[0]});
    }
}

TEST(Pictures, DecodeOnSeveralThreadsAtOnce) {
    const std::vector<PictureSample> samples = picture_samples();
    const auto decode_all = [&] {
        for (int round = 0; round < 10; ++round) {
            std::ranges::for_each(samples, expect_shown);
        }
    };
    std::future<void> other = std::async(std::launch::async, decode_all);
    decode_all();
    other.get();
}

TEST(Pictures, MakeNoLibraryPrintHoweverTheyAreDamaged) {
    testing::internal::CaptureStderr();
    for (const PictureSample& sample : picture_samples()) {
        for (std::size_t at = 0; at < sample.bytes.size(); ++at) {
            std::string bytes = sample.bytes;
            bytes[at] = static_cast<char>(bytes[at] ^ 0x45);
            try {
                EXPECT_FALSE(decode_image(bytes, sample.name, 4096).pixels().empty());
            } catch (const Error& error) {
                EXPECT_THAT(error.what(), testing::StartsWith(sample.name));
            }
        }
    }
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

struct Encoding {
    std::string extension;
    std::string pixel_format;
    Image picture;
    Arguments options{};
    int slack = 0;  ///< For lossy coding, and for ffmpeg's rounding.
};

/// Its steps grow from none to large, and QOI has a code for each size of step.
Image gradient() {
    Image image({40, 1});
    for (int x = 0; x < 40; ++x) {
        const auto level = [x](int slowness) {
            return static_cast<std::uint8_t>(x * x / slowness);
        };
        image.row(0)[x] = {level(7), level(9), level(20), 255};
    }
    return image;
}

std::vector<Encoding> ffmpeg_encodings() {
    const Image clear = drawn({"RGBWK", "-r.RR", "RRRRB"});
    const Image colour = drawn({"RGBWK", "KWBGR", "RRRRB"});
    const Image grey = drawn({"KW-WK", "--KKW"});
    const Image mono = drawn({"KWWKKKWKW", "WWKWKWKKK"});
    return {
        {"png", "rgba64be", clear, {}, 1},
        {"png", "monob", mono},
        {"jpg", "yuvj420p", enlarged(grey, 8), {"-q:v", "1"}, 3},
        {"webp", "bgra", clear, {"-lossless", "1"}},
        {"webp", "yuv420p", enlarged(grey, 8), {"-quality", "100"}, 4},
        {"gif", "rgb8", colour, {}, 4},
        {"bmp", "bgra", clear},
        {"bmp", "bgr24", colour},
        {"bmp", "gray", grey},
        {"bmp", "monob", mono},
        {"tga", "bgra", clear},
        {"tga", "gray", grey, {"-rle", "0"}},
        {"tiff", "rgba", clear, {"-compression_algo", "lzw"}},
        {"tiff", "rgba64le", clear, {"-compression_algo", "deflate"}, 1},
        {"tiff", "ya8", grey},
        {"tiff", "monow", mono},
        {"tiff", "yuv444p", grey, {}, 2},
        {"qoi", "rgba", clear},
        {"qoi", "rgb24", gradient()},
        {"pcx", "rgb24", colour},
        {"pcx", "gray", grey},
        {"pcx", "monob", mono},
        {"pbm", "monow", mono},
        {"pgm", "gray16be", grey, {}, 1},
        {"ppm", "rgb24", colour},
        {"pam", "rgba", clear},
    };
}

TEST(Pictures, FromFfmpegShowWhatItWasGivenUnlessCut) {
    const Workspace files;
    const std::vector<Encoding> encodings = ffmpeg_encodings();
    const auto name_of = [&](std::size_t i) {
        return std::to_string(i) + "." + encodings[i].extension;
    };
    Arguments command{"ffmpeg", "-v", "error", "-nostdin"};
    for (std::size_t i = 0; i < encodings.size(); ++i) {
        files.write("in" + std::to_string(i) + ".png", encodings[i].picture);
        command.insert(command.end(), {"-i", "in" + std::to_string(i) + ".png"});
    }
    for (std::size_t i = 0; i < encodings.size(); ++i) {
        command.insert(command.end(),
                       {"-map", std::to_string(i), "-pix_fmt", encodings[i].pixel_format});
        command.insert(command.end(), encodings[i].options.begin(), encodings[i].options.end());
        command.push_back(name_of(i));
    }
    const Finished ffmpeg = TestProcess(files, command).wait();
    ASSERT_EQ(ffmpeg.status, 0) << ffmpeg.err;

    for (std::size_t i = 0; i < encodings.size(); ++i) {
        const std::string bytes = files.read(name_of(i));
        expect_shown({name_of(i), bytes, encodings[i].picture, encodings[i].slack});
        const std::size_t optional_footer = encodings[i].extension == "tga" ? 26 : 0;
        expect_cuts_refused(bytes.substr(0, bytes.size() - optional_footer), name_of(i));
    }
}

using PictureFiles = ProgramTest;

TEST_F(PictureFiles, LoadWhateverTheirNames) {
    const std::string jpeg = jpeg_file(enlarged(drawn({"RK"}), 16), JpegKind::Baseline);
    for (const std::string name :
         {"My Photos/IMG 0001.JPG", "фото/写真 {0} %s.jpeg", "jpeg.png", "bare"}) {
        files.write(name, jpeg);
        EXPECT_EQ(succeed({"split", name, "--out", "out", "--force"}).err, "");
    }
}

TEST_F(PictureFiles, AreRefusedFromTheirStartIfHuge) {
    files.write("huge.bmp", bmp_file(bmp_info({30000, 30000}, 24, 0, ""), ""));
    std::filesystem::resize_file(files.path("huge.bmp"), 2'700'000'054);  // A hole takes no disk.
    expect_refusal({"split", "huge.bmp", "--out", "out"}, 1, "30000x30000 pixels");
}

TEST(PictureNames, AreListedForEveryFormatInAnyCase) {
    for (const char* name : {"a.PNG", "a.jpeg", "a.tga", "a.xpm", "a.lbm", "a.pnm", "a.tif"}) {
        EXPECT_TRUE(has_picture_extension(name)) << name;
    }
    for (const char* name : {"png", "a.pn", "a.txt", "a.", "a.json"}) {
        EXPECT_FALSE(has_picture_extension(name)) << name;
    }
}

}  // namespace
}  // namespace shatterbox
