#include <nlohmann/json.hpp>

#include <bit>
#include <numeric>
#include <set>

#include "formats/sprite_file.hpp"
#include "support/clips.hpp"
#include "support/footage.hpp"
#include "support/masks.hpp"
#include "support/program_test.hpp"

namespace shatterbox {
namespace {

/// What each preset is for, in one command, and judged on decoded frames.
class Job : public ProgramTest {
public:
    std::vector<Image> make(const std::string& preset, const std::string& picture,
                            const std::string& out, Arguments options = {}) {
        options.insert(options.begin(),
                       {"record", picture, "--preset", "builtin:" + preset, "--out", out});
        succeed(options);
        return decode_clip(files, out);
    }
};

std::set<std::uint32_t> visible_colours(const Image& image) {
    std::set<std::uint32_t> colours;
    for (const Rgba pixel : image.pixels()) {
        colours.insert(pixel.a > 0 ? std::bit_cast<std::uint32_t>(pixel) : 0);
    }
    return colours;
}

int alpha_changes(const Image& a, const Image& b) {
    int count = 0;
    for (std::size_t i = 0; i < a.pixels().size(); ++i) {
        count += std::abs(a.pixels()[i].a - b.pixels()[i].a) > 100 ? 1 : 0;
    }
    return count;
}

TEST_F(Job, AStingCracksFromOnePointHoldsAndBurstsIntoSlowMotion) {
    const std::vector<Image> frames = make("sting", "builtin:logo", "a.mov",
                                           {"--size", "320x180", "--fps", "20", "--at", "400,130"});
    ASSERT_GT(frames.size(), 60U);
    const PixelBox word = box_of_opaque(frames[0]);
    EXPECT_NEAR(word.size().x, 0.7 * 320, 3);
    EXPECT_EQ(frames[9], frames[0]);

    // At 0.55 s the cracks are near the strike, and at 0.8 s they have reached the last letter.
    const PixelBox last_letter{{word.max.x - 25, 0}, {320, 180}};
    EXPECT_GT(count_differences(frames[0], frames[11], 30), 50);
    EXPECT_EQ(count_differences(frames[0], frames[11], last_letter, 30), 0);
    EXPECT_GT(count_differences(frames[0], frames[16], last_letter, 30), 20);
    // Only grit leaves the word while it holds.
    EXPECT_EQ(count_differences(frames[16], frames[19], last_letter), 0);
    EXPECT_LT(alpha_changes(frames[0], frames[19]), count_visible(frames[0]) / 50);

    const auto growth = [&](int frame) {
        return box_of_opaque(frames[frame + 2]).size().y - box_of_opaque(frames[frame]).size().y;
    };
    EXPECT_GT(growth(20), 2 * growth(30));
    EXPECT_GT(alpha_changes(frames[30], frames[34]), 100);
    EXPECT_GT(count_visible(frames[38]), 2000);
    EXPECT_EQ(count_visible(frames.back()), 0);
    EXPECT_GT(count_visible(frames[frames.size() - 4]), 0);
}

TEST_F(Job, AClientStingBreaksAboveATaglineThatStaysWhole) {
    const std::vector<Image> frames = make("sting", "builtin:gem", "a.mov",
                                           {"--tagline", "#00ff00:Cut to perfection", "--font",
                                            "DejaVu Serif", "--size", "1920x1080", "--fps", "1"});
    ASSERT_EQ(frames.at(0).size(), Pixel(1920, 1080));
    const PixelBox tagline = box_of_opaque(frames.back());
    const Image words = load_sprite("text:Cut to perfection", {.font = "DejaVu Serif"})->image();
    EXPECT_NEAR(1.0 * tagline.size().x / tagline.size().y,
                (words.size().x - 8.0) / (words.size().y - 8), 0.3);
    EXPECT_EQ(count_differences(frames[0], frames.back(), tagline, 8), 0);
    const Pixel above(1920, tagline.min.y - 10);
    EXPECT_GT(count_visible(frames[0].part({0, 0}, above)), 300'000);
    EXPECT_GT(alpha_changes(frames[0], frames[2]), 100'000);
    EXPECT_EQ(count_visible(frames.end()[-2].part({0, 0}, above)), 0);  // The tagline holds alone.
}

TEST_F(Job, AStingerCoversTheFrameAtTheTransitionPointThatItPrints) {
    const Finished finished =
        succeed({"record", "builtin:logo", "--preset", "builtin:stinger", "--fill", "#204080",
                 "--size", "320x180", "--fps", "20", "--out", "a.webm"});
    EXPECT_THAT(finished.err,
                testing::HasSubstr("the transition point for OBS is 950 ms (frame 19)"));
    const std::vector<Image> frames = decode_clip(files, "a.webm");
    const auto cover = [&](int frame) {
        return count_in(frames.at(frame), [](Rgba pixel) { return pixel.a > 250; });
    };
    for (const int frame : {0, 39}) {
        EXPECT_EQ(count_in(frames.at(frame), [](Rgba pixel) { return pixel.a > 3; }), 0) << frame;
    }
    for (int frame = 16; frame <= 22; ++frame) {
        EXPECT_EQ(cover(frame), 320 * 180) << frame;
    }
    for (const int frame : {8, 30}) {
        EXPECT_THAT(cover(frame), testing::AllOf(testing::Gt(1000), testing::Lt(50'000))) << frame;
    }
    EXPECT_LE(difference(frames[19].row(10)[10], {32, 64, 128, 255}), 4);
    EXPECT_GT(count_in(frames[19], [](Rgba pixel) { return pixel.r > 200; }), 1000);
}

TEST_F(Job, AVerticalClipBuildsUpInThreeHitsAndEndsWithItsShards) {
    const std::vector<Image> frames = make("sting", "builtin:vase", "a.apng",
                                           {"--hits", "3", "--size", "180x320", "--fps", "10"});
    ASSERT_EQ(frames.at(0).size(), Pixel(180, 320));
    // The hits come after frames 5, 11 and 17.
    const auto cracked = [&](int frame) {
        return count_differences(frames[0], frames.at(frame), 40);
    };
    EXPECT_EQ(cracked(4), 0);
    for (const int jolted : {6, 12}) {
        EXPECT_GT(count_visible(frames[jolted]), 1.01 * count_visible(frames[0])) << jolted;
    }
    EXPECT_GT(cracked(10), 50);
    EXPECT_GT(cracked(16), cracked(10) + 50);
    EXPECT_LT(alpha_changes(frames[0], frames[16]), count_visible(frames[0]) / 30);
    EXPECT_GT(alpha_changes(frames[0], frames[28]), count_visible(frames[0]) / 3);
    EXPECT_EQ(count_visible(frames.back()), 0);
    EXPECT_GT(cloud_of_alpha(frames[frames.size() - 4]).total, count_visible(frames[0]) / 25);
}

TEST_F(Job, SmallWhiteLettersStayLightAsTheyCrack) {
    const std::vector<Image> frames =
        make("sting", "text:Al", "a.apng",
             {"--size", "640x360", "--text-height", "0.06", "--fps", "10", "--seconds", "1"});
    const auto lightness = [](const Image& frame) {
        double light = 0;
        double cover = 0;
        for (const Rgba pixel : frame.pixels()) {
            light += pixel.g * pixel.a / 255.0;
            cover += pixel.a;
        }
        return light / cover;
    };
    const double darkest = lightness(std::ranges::min(frames, {}, lightness));
    EXPECT_LT(darkest, 0.95 * lightness(frames.at(0)));
    EXPECT_GT(darkest, 0.55 * lightness(frames.at(0)));
}

TEST_F(Job, APictureWithNoPresetBreaksAsAStingInTheLengthAndSizeThatItHad) {
    const auto frames = [&](const std::string& out, Arguments options) {
        options.insert(options.begin(), {"record", "ring.png", "--out", out, "--fps", "4",
                                         "--background", "#203040"});
        succeed(options);
        return decode_clip(files, out);
    };
    const std::vector<Image> plain = frames("plain", {});
    ASSERT_EQ(plain.size(), 16U);
    EXPECT_EQ(plain[0].size(), Pixel(1280, 720));
    EXPECT_TRUE(plain ==
                frames("sting", {"--preset", "builtin:sting", "--fit", "auto", "--zoom", "1",
                                 "--seconds", "4", "--focus", "0", "--light", "auto"}));
}

TEST_F(Job, ARevealFliesTogetherEasesInAndHoldsOnTheCleanLogo) {
    const Arguments small{"--size", "320x180", "--fps", "20"};
    const std::vector<Image> frames = make("reveal", "builtin:logo", "a.apng", small);
    ASSERT_EQ(frames.size(), 60U);
    const Image clean = make("reveal", "builtin:logo", "clean",
                             {"--size", "320x180", "--seconds", "0.01", "--no-effects"})
                            .at(0);
    EXPECT_EQ(count_visible(frames[0]), 0);
    for (int frame = 40; frame < 60; ++frame) {
        EXPECT_TRUE(frames[frame] == clean) << frame;
    }
    EXPECT_GT(box_of_opaque(frames[12]).size().y, 2 * box_of_opaque(clean).size().y);
    EXPECT_GT(alpha_changes(frames[20], frames[21]), 4 * alpha_changes(frames[35], frames[36]));
    EXPECT_FALSE(frames[35] == frames[36]);
}

TEST_F(Job, ATransitionStartsExactlyOnOnePictureAndEndsOnAnotherOrOnNothing) {
    for (const Pixel size : {Pixel(160, 90), Pixel(61, 103)}) {
        const Image first = painted(size, filled_box({{0, 0}, size}));
        Image second = first;
        std::ranges::reverse(second.pixels());
        files.write("a.png", first);
        files.write("b.png", second);
        const std::vector<Image> frames = make("transition", "a.png", "a.webp",
                                               {"--background", "b.png", "--fps", "12", "--force"});
        ASSERT_GT(frames.size(), 8U);
        EXPECT_TRUE(frames.front() == first);
        EXPECT_TRUE(frames.back() == second);
        // The end is found from boxes around the shards, so it may come a little late.
        EXPECT_FALSE(frames[frames.size() - 8] == second);
    }
    const std::vector<Image> stinger = make(
        "transition", "a.png", "a.webm", {"--size", "160x90", "--seconds", "0.7", "--blur", "180"});
    ASSERT_EQ(stinger.size(), 21U);
    EXPECT_TRUE(
        std::ranges::all_of(stinger.front().pixels(), [](Rgba pixel) { return pixel.a > 250; }));
    EXPECT_TRUE(
        std::ranges::all_of(stinger.back().pixels(), [](Rgba pixel) { return pixel.a < 5; }));
}

TEST_F(Job, ASnapBlowsATitleAwayFromOneSideInTheStatedTime) {
    const Arguments options{"--size",    "320x180", "--fps",        "10",
                            "--seconds", "2.5",     "--frag-count", "4000"};
    const std::vector<Image> frames = make("snap", "text:#20c060:Farewell", "a", options);
    ASSERT_EQ(frames.size(), 25U);
    const PixelBox title = box_of_opaque(frames[0]);
    const PixelBox left{title.min, {title.min.x + title.size().x / 4, title.max.y}};
    const PixelBox right{{title.max.x - title.size().x / 5, title.min.y}, title.max};
    EXPECT_EQ(count_differences(frames[0], frames[11], left, 8), 0);
    EXPECT_GT(count_differences(frames[0], frames[11], right, 100), 400);
    EXPECT_GT(count_visible(frames[21]), 0);
    EXPECT_EQ(count_visible(frames[24]), 0);
    for (const Image& frame : frames) {
        EXPECT_TRUE(std::ranges::all_of(frame.pixels(), [](Rgba pixel) {
            return pixel.a < 64 || difference(pixel, {32, 192, 96, pixel.a}) < 12;
        }));
    }
    // The dust is fine, and downwind of the title. Without the air it would be elsewhere.
    const PixelBox downwind{{title.max.x + 8, 0}, {320, 180}};
    EXPECT_GT(count_differences(frames[0], frames[9], downwind, 10), 100);
    EXPECT_LT(box_of_opaque(frames[9]).max.x, 319);
    const auto with = [&](const std::string& flag) {
        Arguments changed = options;
        changed.insert(changed.end(), {flag, "0", "--force"});
        return make("snap", "text:#20c060:Farewell", "b", changed).at(9);
    };
    EXPECT_LT(2 * count_differences(frames[0], with("--wind"), downwind, 10),
              count_differences(frames[0], frames[9], downwind, 10));
    EXPECT_GT(count_differences(frames[9], with("--turbulence"), 10), 300);
}

TEST_F(Job, APixelSpriteDiesAtItsOwnSizeInItsOwnColoursWithinItsCell) {
    constexpr std::array<Rgba, 6> kColours{{{20, 12, 28, 255},
                                            {208, 70, 72, 255},
                                            {89, 125, 206, 255},
                                            {218, 212, 94, 255},
                                            {222, 238, 214, 255},
                                            {52, 101, 36, 255}}};
    Image sprite({64, 64});
    for (const shatterbox::Run& run :
         mask_where({64, 64}, [](Vec2 p) { return glm::distance(p, Vec2(32)) < 32; })) {
        for (int x = run.x0; x < run.x1; ++x) {
            sprite.row(run.y)[x] = kColours[(x / 3 + run.y / 2 * (x % 2 + 1)) % 6];
        }
    }
    files.write("hero.png", sprite);
    succeed({"record", "hero.png", "--preset", "builtin:pixel", "--out", "death.png"});
    const Image sheet = files.read_image("death.png");
    EXPECT_EQ(sheet.size(), Pixel(8, 3) * 130 - 2);
    EXPECT_EQ(visible_colours(sheet), visible_colours(sprite));

    const nlohmann::json index = files.read_json("death.json");
    ASSERT_EQ(index["animations"]["death"].size(), 24U);
    std::vector<int> areas;
    for (const nlohmann::json& name : index["animations"]["death"]) {
        const nlohmann::json place = index["frames"][name.get<std::string>()]["frame"];
        Image cell({place["w"].get<int>(), place["h"].get<int>()});
        for (int y = 0; y < cell.size().y; ++y) {
            std::ranges::copy(sheet.row(place["y"].get<int>() + y).subspan(place["x"], 128),
                              cell.row(y).begin());
        }
        for (int y = 0; y < 64 && areas.empty(); ++y) {
            EXPECT_TRUE(std::ranges::equal(cell.row(32 + y).subspan(32, 64), sprite.row(y))) << y;
        }
        areas.push_back(count_visible(cell));
        const PixelBox box = box_of_opaque(cell);
        EXPECT_TRUE(areas.back() == 0 ||
                    (std::min(box.min.x, box.min.y) > 0 && std::max(box.max.x, box.max.y) < 128));
    }
    EXPECT_EQ(count_visible(sheet), std::accumulate(areas.begin(), areas.end(), 0));
    EXPECT_GT(areas[10], 500);
    EXPECT_EQ(areas.back(), 0);

    // Light, glass and a turned picture bring no colour either.
    succeed({"record", "hero.png", "--pixel", "--material", "glass", "--size", "150x90", "--fps",
             "4", "--out", "lit.png", "--sheet"});
    EXPECT_EQ(visible_colours(files.read_image("lit.png")), visible_colours(sprite));
}

TEST_F(Job, AnEmojiLoopFillsItsFrameAndFitsItsLimit) {
    for (const std::string out : {"a.gif", "a.webp", "a.apng"}) {
        SCOPED_TRACE(out);
        const std::vector<Image> frames =
            make("emoji", "builtin:doughnut", out, {"--max-bytes", "100k"});
        EXPECT_LE(files.read(out).size(), 100'000U);
        ASSERT_GE(frames.size(), 8U);
        EXPECT_EQ(frames[0].size(), Pixel(128));
        EXPECT_GE(box_of_opaque(frames[0]).size().x, 126);
        EXPECT_LT(alpha_changes(frames[0], frames.back()), 10);
        EXPECT_GT(alpha_changes(frames[0], frames[frames.size() / 2]), 1500);
    }
    expect_refusal({"record", "builtin:doughnut", "--preset", "builtin:emoji", "--out", "b.gif",
                    "--max-bytes", "900"},
                   1, "the limit is 900");
    EXPECT_FALSE(files.has("b.gif"));
}

}  // namespace
}  // namespace shatterbox
