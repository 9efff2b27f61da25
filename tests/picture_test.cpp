#include <future>

#include "image/decoders/decoders.hpp"
#include "platform/files.hpp"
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

TEST(Pictures, AreRefusedWhereverTheyAreCutButInTheirEndMarker) {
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
        for (int round = 0; round < 4; ++round) {
            std::ranges::for_each(samples, expect_shown);
        }
    };
    std::future<void> other = std::async(std::launch::async, decode_all);
    decode_all();
    other.get();
}

// SDL keeps a thread's OpenGL context in the same storage as its last message.
TEST(Pictures, LeaveWhatSdlKeepsForTheCallingThread) {
    SDL_SetError("kept");
    expect_shown(picture_sample("565.bmp"));
    EXPECT_STREQ(SDL_GetError(), "kept");
}

TEST(Pictures, MakeNoLibraryPrintHoweverTheyAreDamaged) {
    testing::internal::CaptureStderr();
    for (const PictureSample& sample : picture_samples()) {
        for (std::size_t at = 0; at < sample.bytes.size(); ++at) {
            std::string bytes = sample.bytes;
            bytes[at] = static_cast<char>(bytes[at] ^ 0x45);
            try {
                EXPECT_FALSE(decode_picture(bytes, sample.name, 0, 4096).image.pixels().empty());
            } catch (const Error& error) {
                EXPECT_THAT(error.what(), testing::StartsWith(sample.name));
            }
        }
    }
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

// Once a library reads such a file rightly, its decoder of ours can go.
TEST(Pictures, HaveADecoderOfOursOnlyWhereTheLibrariesAreWrong) {
    const PictureSample xcf = picture_sample("layers.xcf");
    EXPECT_GT(count_differences(load_with_sdl(IMG_LoadXCF_RW, xcf.bytes), xcf.shows, 8), 0);
    const PictureSample psd = picture_sample("saved_selection.psd");
    EXPECT_GT(count_differences(load_with_ffmpeg("psd_pipe", {psd.bytes}).image, psd.shows, 8), 0);
}

#if SHATTERBOX_HAS_HEIF
// heif-enc made them of `colours`, at full quality. The turned one is stored on its side.
TEST(Pictures, InHeicAndAvifAreUprightAndHaveAlpha) {
    const Image colours = enlarged(drawn({"RGB", "WK."}), 32);
    for (const std::string name :
         {"colours.heic", "colours.avif", "ten_bits.heic", "turned.heic"}) {
        const std::string bytes = peek_file(SHATTERBOX_SAMPLES "/pictures/" + name, 1 << 16);
        const Image image = image_in(bytes, "file");
        ASSERT_EQ(image.size(), colours.size()) << name;
        for (const Pixel at : {Pixel(16, 16), {48, 16}, {80, 16}, {16, 48}, {48, 48}}) {
            EXPECT_LE(difference(image.row(at.y)[at.x], colours.row(at.y)[at.x]), 3) << name;
        }
        EXPECT_EQ(image.row(48)[80].a, 0) << name;
        for (std::size_t length = 32; length < bytes.size(); length += 7) {
            ASSERT_THAT(refusal_of(bytes.substr(0, length)), testing::HasSubstr("truncated"))
                << name << length;
        }
        EXPECT_THAT([&] { decode_picture(bytes, name, 0, 99); },
                    testing::ThrowsMessage<Error>(testing::HasSubstr("96x64 pixels")));
    }
}
#endif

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
        {"bmp", "bgra", colour},  // With a header that names no alpha.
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

#ifdef SHATTERBOX_BARE
TEST_F(PictureFiles, FallBackOrSayWhatIsMissingInABuildWithNoOptionalLibrary) {
    const auto convert = [&](const PictureSample& sample, int status) {
        files.write(sample.name, sample.bytes);
        const Finished bare = TestProcess(files, {SHATTERBOX_BARE, sample.name, "out.png"}).wait();
        EXPECT_EQ(bare.status, status) << bare.err;
        if (bare.status == 0) {
            expect_shown({sample.name, files.read("out.png"), sample.shows, sample.slack});
        }
        return bare.err;
    };
    for (const char* name : {"palette_key.png", "icon.xpm", "565.bmp", "runs.psd"}) {
        EXPECT_EQ(convert(picture_sample(name), 0), "");
    }
    const PictureSample webp{"still.webp", webp_file({1, 1}, 0, webp_frame(drawn({"G"}))),
                             drawn({"G"})};
    for (const PictureSample& sample :
         {picture_sample("progressive.jpg"), picture_sample("interlaced.gif"),
          picture_sample("straight.tif"), webp}) {
        EXPECT_THAT(convert(sample, 0), testing::HasSubstr("lacks the library"));
    }
    const std::string notes =
        png_chunk("cICP", octets({12, 13, 0, 1})) + png_chunk("eXIf", exif_block(6));
    EXPECT_THAT(
        convert({"p3.png", png_file({1, 1}, 8, 0, octets({0, 128}), notes), drawn({"-"})}, 0),
        testing::AllOf(testing::HasSubstr("lacks lcms2"), testing::HasSubstr("lacks libexif")));
    EXPECT_THAT(convert({"a.webp", webp_file({1, 1}, 0, riff_chunk("VP8L", "?????")), {}}, 1),
                testing::HasSubstr("this build lacks its library, or"));
    EXPECT_THAT(convert({"a.svg", "<svg/>", {}}, 1),
                testing::HasSubstr("lacks the library for SVG"));
    EXPECT_THAT(convert({"a.heic", big(4, {12}) + "ftypheic", {}}, 1),
                testing::HasSubstr("lacks the library for HEIC"));
}
#endif

TEST_F(PictureFiles, OfRareFormatsFallBackOrNameFfmpegWithoutIt) {
    const auto split = [&](const std::string& bytes) {
        files.write("rare", bytes);
        return TestProcess(files, {"env", "PATH=", SHATTERBOX_PROGRAM, "split", "rare", "--out",
                                   "out", "--force"})
            .wait();
    };
    const Finished amiga = split(picture_sample("amiga.lbm").bytes);
    EXPECT_EQ(amiga.status, 0);
    EXPECT_THAT(amiga.err, testing::HasSubstr("without ffmpeg"));
    EXPECT_THAT(split("P5 1 1 65535 ab").err, testing::HasSubstr("needs ffmpeg"));
}

TEST(PictureNames, AreListedForEveryFormatInAnyCase) {
    for (const char* name : {"a.PNG", "a.jpeg", "a.tga", "a.xpm", "a.lbm", "a.pnm", "a.tif",
                             "a.HEIC", "a.avif", "a.psd"}) {
        EXPECT_THAT(picture_extensions(), testing::Contains(extension_of(name)));
    }
    for (const char* name : {"png", "a.pn", "a.txt", "a.", "a.json"}) {
        EXPECT_THAT(picture_extensions(), testing::Not(testing::Contains(extension_of(name))));
    }
}

}  // namespace
}  // namespace shatterbox
