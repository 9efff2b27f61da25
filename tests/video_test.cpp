#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "formats/scene_file.hpp"
#include "formats/sprite_file.hpp"
#include "fracture/random.hpp"
#include "platform/error.hpp"
#include "support/clips.hpp"
#include "support/program_test.hpp"
#include "support/videos.hpp"
#include "video/video_reader.hpp"

namespace shatterbox {
namespace {

/// Reads videos in this process, with no drawing.
class VideoFile : public ProgramTest {
public:
    [[nodiscard]] std::shared_ptr<const Sprite> load(const std::string& name,
                                                     const PictureOptions& options = {}) const {
        return load_sprite(files.path(name).string(), options);
    }

    [[nodiscard]] std::unique_ptr<VideoReader> reader_of(const std::string& name,
                                                         int capacity = 4) const {
        const std::shared_ptr<const Video> video =
            load(name, {.animates = true})->extraction().video;
        return std::make_unique<VideoReader>(video, VideoReader::Options{video->size, capacity});
    }

    static std::shared_ptr<const Image> frame_from(VideoReader& reader, int index) {
        return reader.frame(index, std::chrono::seconds(60));
    }

    static int count_at(VideoReader& reader, int index) {
        return count_shown_by(middle_pixel(*frame_from(reader, index)));
    }

    [[nodiscard]] std::string refusal_of(const std::string& name,
                                         const PictureOptions& options = {}) const {
        try {
            return "it loads: " + load(name, options)->source();
        } catch (const Error& error) {
            return error.what();
        }
    }
};

TEST_F(VideoFile, GivesTheRightFrameInAnyOrderAndHoldsTheLast) {
    // In Matroska, the sound starts before the first frame.
    write_counting_video(files, "a.mkv", counting_input(2), "-f lavfi -i sine=d=3 -c:a aac");
    const auto reader = reader_of("a.mkv");
    EXPECT_EQ(count_at(*reader, 500), 59);
    for (const int index : {0, 1, 2, 45, 44, 43, 42, 41, 7, 59, 60, 25}) {
        EXPECT_EQ(count_at(*reader, index), std::min(index, 59)) << index;
    }
    EXPECT_EQ(reader->take_warning(), std::nullopt);
}

TEST_F(VideoFile, KeepsNoMoreFramesThanItsCapacity) {
    write_counting_video(files, "a.mp4", counting_input(2));
    const auto reader = reader_of("a.mp4", 6);
    std::vector<std::weak_ptr<const Image>> seen(60);
    for (int index = 0; index < 60; ++index) {
        seen[index] = frame_from(*reader, index);
    }
    EXPECT_GE(std::ranges::count_if(seen, &std::weak_ptr<const Image>::expired), 54);
}

TEST_F(VideoFile, OfAVariableRatePlaysAtItsTrueSpeed) {
    // Frame 10 stays for a second.
    write_counting_video(files, "a.mp4", counting_input(1.5),
                         "-vf setpts=PTS+30*gt(N\\,10) -fps_mode vfr");
    EXPECT_EQ(load("a.mp4")->extraction().video->fps, 30);
    for (const auto& [index, count] : {std::pair(9, 9), std::pair(35, 10), std::pair(45, 15)}) {
        EXPECT_EQ(count_at(*reader_of("a.mp4"), index), count);
    }
}

TEST_F(VideoFile, ComesOutUprightWithSquarePixels) {
    run_ffmpeg(files, "-f lavfi -i color=red:s=32x24:d=0.1,pad=64:24:color=blue,setsar=2 wide.mp4");
    EXPECT_EQ(load("wide.mp4")->size(), Pixel(128, 24));
    run_ffmpeg(files, "-f lavfi -i color=red:s=32x24:d=0.1,pad=64:24:color=blue flat.mp4");
    // A phone that is held upright gives its track this matrix, which is a quarter turn clockwise.
    std::string bytes = files.read("flat.mp4");
    const std::string one("\0\1\0\0", 4);
    const std::string none(4, '\0');
    bytes.replace(bytes.find("tkhd") + 44, 20,
                  none + one + none + std::string("\xff\xff\0\0", 4) + none);
    files.write("phone.mp4", bytes);
    const Image image = load("phone.mp4")->image();
    ASSERT_EQ(image.size(), Pixel(24, 64));
    EXPECT_GT(image.row(8)[12].r, 240);
    EXPECT_GT(image.row(56)[12].b, 240);
}

TEST_F(VideoFile, HasItsColoursWhateverItsMatrixAndRange) {
    for (const char* how :
         {"out_color_matrix=bt601 -pix_fmt yuv420p",
          "out_color_matrix=bt709 -colorspace bt709 -pix_fmt yuv420p",
          "out_color_matrix=bt709:w=1280:h=720 -pix_fmt yuv420p",
          "out_color_matrix=bt709:out_range=pc -colorspace bt709 -color_range pc -pix_fmt yuv420p",
          "out_color_matrix=bt709 -colorspace bt709 -pix_fmt yuv422p10le"}) {
        run_ffmpeg(files, fmt::format("-f lavfi -i color=0xc83c28:s=64x48:d=0.1,format=rgb24 -vf "
                                      "scale=flags=accurate_rnd:{} -qp 0 a.mp4",
                                      how));
        EXPECT_LE(difference(middle_pixel(load("a.mp4")->image()), {200, 60, 40, 255}), 2) << how;
    }
}

TEST_F(VideoFile, OfHdrIsToneMapped) {
    // zimg puts the picture's white at HDR's reference white.
    for (const char* curve : {"smpte2084", "arib-std-b67"}) {
        run_ffmpeg(
            files,
            fmt::format(
                "-f lavfi -i "
                "color=0x966446:s=32x48:d=0.1,format=rgb24,pad=64:48:color=white,format=gbrp "
                "-vf "
                "zscale=tin=iec61966-2-1:pin=bt709:min=gbr:t={}:p=bt2020:m=2020_ncl:r=tv:npl=203,"
                "format=yuv420p10le -qp 0 a.mp4",
                curve));
        const Image image = load("a.mp4")->image();
        EXPECT_LE(difference(image.row(24)[8], {150, 100, 70, 255}), 8) << curve;
        EXPECT_NEAR(image.row(24)[56].g, 226, 5) << curve;
    }
}

TEST_F(VideoFile, KeepsItsAlphaThoughItBeginsOnNothing) {
    for (const char* output :
         {"-pix_fmt yuva420p a.webm", "-c:v prores_ks -pix_fmt yuva444p10le a.mov"}) {
        run_ffmpeg(files, fmt::format("-f lavfi -i "
                                      "nullsrc=s=64x48:r=10:d=1,format=gbrap,geq=r=200:g=0:b=0:a="
                                      "255*gt(N\\,2)*lt(X\\,32) {}",
                                      output));
        const std::string name = std::string(output).substr(std::string(output).rfind(' ') + 1);
        const Image still = load(name)->image();
        EXPECT_GT(still.row(24)[8].a, 250) << name;
        EXPECT_LT(still.row(24)[56].a, 5) << name;
        EXPECT_LT(frame_from(*reader_of(name), 0)->row(24)[8].a, 5) << name;
    }
}

TEST_F(VideoFile, OfAnAnimationPlaysOnlyIfAskedAndRepeatsAsItSays) {
    for (const auto& [output, repeats] :
         {std::pair("-vf split[a][b];[a]palettegen[p];[b][p]paletteuse a.gif", true),
          std::pair("-vf split[a][b];[a]palettegen[p];[b][p]paletteuse -loop -1 b.gif", false),
          std::pair("-f apng -plays 0 a.png", true),
          std::pair("-lossless 1 -loop 1 a.webp", false)}) {
        run_ffmpeg(files, fmt::format("{} {}", counting_input(1, "10"), output));
        const std::string name = std::string(output).substr(std::string(output).rfind(' ') + 1);
        EXPECT_FALSE(load(name)->plays());
        const auto reader = reader_of(name);
        EXPECT_EQ(count_at(*reader, 23), repeats ? 3 : 9) << name;
        EXPECT_EQ(count_at(*reader, 6), 6) << name;
    }
}

TEST_F(VideoFile, ThatIsDamagedOrIsNoVideoSaysWhy) {
    run_ffmpeg(files, "-f lavfi -i testsrc2=s=160x90:d=4 late.mp4");
    run_ffmpeg(files, "-i late.mp4 -c copy -movflags +faststart early.mp4");
    run_ffmpeg(files, "-f lavfi -i sine=d=0.2 song.m4a");
    for (const char* name : {"late.mp4", "early.mp4"}) {
        const std::string bytes = files.read(name);
        files.write(std::string("cut-") + name, bytes.substr(0, bytes.size() / 2));
    }
    EXPECT_THAT(refusal_of("cut-late.mp4"), testing::HasSubstr("damaged or cut short"));
    const auto reader = reader_of("cut-early.mp4");
    EXPECT_THAT([&] { frame_from(*reader, 110); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("damaged or cut short")));
    EXPECT_NE(frame_from(*reader, 5), nullptr);
    EXPECT_THAT(refusal_of("song.m4a"), testing::HasSubstr("sound and no picture"));
    EXPECT_THAT(refusal_of("late.mp4", {.start = 9}), testing::HasSubstr("4.00 s long"));

    const Finished without =
        TestProcess(files, {"env", "PATH=", SHATTERBOX_PROGRAM, "run", "late.mp4"}).wait();
    EXPECT_THAT(without.err,
                testing::HasSubstr("late.mp4: cannot read the video: it needs ffmpeg"));
}

TEST_F(VideoFile, WhoseSoundHasNoDecoderSaysSoAndCanBeMuted) {
    run_ffmpeg(files, "-f lavfi -i testsrc2=s=64x36:d=0.5 -f lavfi -i sine=d=0.5 -c:a flac a.mkv");
    std::string bytes = files.read("a.mkv");
    files.write("odd.mkv", bytes.replace(bytes.find("A_FLAC"), 6, "A_NONE"));
    Arguments record{"record", "odd.mkv", "--seconds", "0.3", "--shards", "8", "--out", "a.mp4"};
    expect_refusal(record, 1, "odd.mkv: cannot read the video: its sound cannot be decoded");
    record.emplace_back("--mute");
    succeed(record);
}

TEST_F(VideoFile, ThatIsAPlaylistOpensNothingElse) {
    write_counting_video(files, "real.ts", counting_input(0.2));
    EXPECT_TRUE(load("real.ts")->plays());
    for (const char* list :
         {"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nreal.ts\n#EXT-X-ENDLIST\n",
          "ffconcat version 1.0\nfile real.ts\n"}) {
        files.write("list.mp4", list);
        EXPECT_THAT(refusal_of("list.mp4"), testing::HasSubstr("it is a playlist"));
    }
    files.write("-i a,b=[c];%d'.mp4", files.read("real.ts"));
    EXPECT_TRUE(load("-i a,b=[c];%d'.mp4")->plays());
}

TEST_F(VideoFile, IsSavedByItsNameAndItsStartAndIsNeverShared) {
    write_counting_video(files, "a.mp4", counting_input(1));
    files.write("a.json", R"({"version": 6, "objects": [{"image": "a.mp4", "start": 0.5}],
        "shot": {"background": "a.mp4", "background_start": -2}, "goal": {"kind": "break", "objects": ["a"]}})");
    save_scene(load_scene(files.path("a.json").string()), files.path("b.json"));
    const Scene scene = load_scene(files.path("b.json").string());
    EXPECT_EQ(count_shown_by(middle_pixel(scene.objects.at(0).sprite->image())), 15);
    EXPECT_EQ(scene.shot.background->picture->extraction().options.start, -2);
    EXPECT_THAT([&] { save_scene(scene, files.path("a.level")); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("cannot hold a video")));
}

TEST(Yuv, GoesThereAndBackWithinTwoLevels) {
    Random random(7);
    std::vector<std::uint8_t> planes(yuv_bytes({6, 4}));
    for (int trial = 0; trial < 500; ++trial) {
        const auto level = [&] { return static_cast<std::uint8_t>(random.below(256)); };
        const Image flat({6, 4}, {level(), level(), level(), 255});
        Image back(flat.size());
        to_yuv(flat, planes);
        from_yuv(planes, kBt709Luma, back);
        ASSERT_EQ(count_differences(flat, back, 2), 0);
    }
}

}  // namespace
}  // namespace shatterbox
