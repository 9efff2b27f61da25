#include <gmock/gmock.h>
#include <lcms2.h>

#include "formats/builtin_scenes.hpp"
#include "fracture/random.hpp"
#include "image/codec.hpp"
#include "levels/rehearsal.hpp"
#include "platform/bytes.hpp"
#include "platform/error.hpp"
#include "platform/owned.hpp"
#include "scene/flat_regions.hpp"
#include "support/level_trials.hpp"
#include "support/picture_writers.hpp"
#include "support/pictures.hpp"
#include "support/scenes.hpp"
#include "support/shared_levels.hpp"

namespace shatterbox {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

class SharedPrivacy : public SharedLevelTest {
public:
    template <class Paint>
    static Image image_by(Pixel size, Paint paint) {
        Image image(size);
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x) {
                image.row(y)[x] = paint(x, y);
            }
        }
        return image;
    }
    static Image photo(Pixel size) {
        return image_by(size, [](int x, int y) {
            return Rgba{channel_level(0.5 + 0.3 * std::sin(x / 9.0)),
                        channel_level(0.5 + 0.3 * std::sin(y / 7.0)),
                        channel_level(0.5 + 0.2 * std::sin(x * y / 9000.0)), 255};
        });
    }

    static std::string segment(int marker, const std::string& data) {
        return octets({0xff, marker}) + big(2, {std::ssize(data) + 2}) + data;
    }
    /// The markers before the first scan.
    static std::set<int> markers_of(std::string_view jpeg) {
        std::set<int> markers;
        for (ByteReader reader(jpeg, 2); !markers.contains(0xda); reader.take(reader.big(2) - 2)) {
            markers.insert(static_cast<int>(reader.big(2) & 0xffU));
        }
        return markers;
    }
    static std::string with_linear_profile(std::string grey_jpeg) {
        const cmsCIExyY white{0.3127, 0.329, 1};
        const Owned<cmsToneCurve, cmsFreeToneCurve> curve(cmsBuildGamma(nullptr, 1));
        const Owned<void, cmsCloseProfile> profile(cmsCreateGrayProfile(&white, curve.get()));
        cmsUInt32Number length = 4096;
        std::string bytes(length, '\0');
        cmsSaveProfileToMem(profile.get(), bytes.data(), &length);
        return grey_jpeg.insert(
            2, segment(0xe2, "ICC_PROFILE" + octets({0, 1, 1}) + bytes.substr(0, length)));
    }

    /// A level of one object, which is struck and whose shards then crumble.
    [[nodiscard]] Scene level_of(const std::string& file, std::string_view bytes,
                                 json object = json::object(),
                                 json settings = json::object()) const {
        files.write(file, bytes);
        object.update({{"name", "thing"}, {"image", file}, {"pinned", true}});
        return own_level({{"objects", {object}},
                          {"settings", settings},
                          {"ticks", 60},
                          {"actions",
                           {{{"do", "shatter"}, {"x", 8}, {"y", 4.5}, {"object", "thing"}},
                            {{"tick", 5}, {"do", "crumble"}, {"object", "thing"}}}}});
    }
    static const Image& pixels_of(const Scene& scene) {
        return scene.objects.front().sprite->image();
    }

    void expect_same_when_saved_again(const Scene& opened) const {
        const std::string first = carried();
        EXPECT_TRUE(pixels_of(share(opened)) == pixels_of(opened));
        EXPECT_TRUE(carried() == first);
    }
};

TEST_F(SharedPrivacy, WhatWasErasedIsGoneAndSoftEdgesStay) {
    const auto with_words = [](std::uint8_t alpha) {
        return image_by({64, 64}, [=](int x, int y) {
            const Rgba erased =
                alpha == 255 ? Rgba() : Rgba{static_cast<std::uint8_t>(x * y), 7, 9, alpha};
            const std::uint8_t edge = x == 40 ? 2 : 255;
            return x <= 40 ? Rgba{200, 40, 40, edge} : erased;
        });
    };
    for (const std::uint8_t alpha : std::array<std::uint8_t, 3>{0, 1, 5}) {
        files.write("erased.png", with_words(alpha));
        const Scene opened = share(own_level({{"objects", {{{"image", "erased.png"}}}}}));
        EXPECT_EQ(count_differences(pixels_of(opened), with_words(255)), 0) << int{alpha};
        expect_same_when_saved_again(opened);
    }
}

TEST_F(SharedPrivacy, FaintPixelsThatMatterToTheGameLoseOnlyTheirColour) {
    const Image hazy = image_by({200, 200}, [](int x, int y) {
        return glm::distance(Vec2(x, y), Vec2(100)) < 40 ? Rgba{200, 40, 40, 255}
                                                         : Rgba{90, 80, 70, 3};
    });
    for (const int threshold : {1, 32}) {
        const Scene own = level_of("hazy.png", encode_png(hazy), json::object(),
                                   {{"alpha_threshold", threshold}});
        const Scene opened = share(own);
        EXPECT_EQ(pixels_of(opened).row(0)[0], (Rgba{0, 0, 0, 3})) << threshold;
        EXPECT_EQ(rehearse(opened).hash, rehearse(own).hash) << threshold;
    }
}

TEST_F(SharedPrivacy, ACutoutAndACropLeaveNothingOfWhatTheyRemove) {
    const Image paper = image_by({96, 64}, [](int x, int y) {
        const auto watermark = static_cast<std::uint8_t>(250 - (x / 3 + y / 5) % 2 * 8);
        return glm::distance(Vec2(x, y), Vec2(32)) < 20
                   ? Rgba{20, 40, 200, 255}
                   : Rgba{watermark, watermark, watermark, 255};
    });
    for (const std::string& bytes : {encode_png(paper), jpeg_file(paper, JpegKind::Baseline)}) {
        for (const auto& [object, settings] :
             std::vector<std::pair<json, json>>{{{{"cutout", true}}, json::object()},
                                                {json::object(), {{"cutout", true}}},
                                                {{{"crop", "10,10,48,48"}}, json::object()}}) {
            const Scene own = level_of("paper.img", bytes, object, settings);
            const Scene opened = share(own);
            EXPECT_TRUE(decode_picture(carried(), "").image ==
                        own.objects[0].picture(own.settings)->image());
            EXPECT_TRUE(pixels_of(opened).size().x == 48 || pixels_of(opened).row(0)[0] == Rgba());
            EXPECT_EQ(rehearse(opened).hash, rehearse(own).hash);
        }
    }
}

TEST_F(SharedPrivacy, ACrackMapKeepsItsBordersAndLosesItsColours) {
    Random random(3);
    const auto patch = [](int x, int y) {
        return Rgba{static_cast<std::uint8_t>(x * 37 + 11), static_cast<std::uint8_t>(y * 53 + 13),
                    77, 255};
    };
    for (const Image& map : {image_by({4, 3}, patch),
                             image_by({90, 60},
                                      [&](int x, int y) {
                                          return x % 30 == 7 ? Rgba{1, 2, 77, 255}
                                                             : patch(x / 30, y / 20);
                                      }),
                             image_by({90, 90}, [&](int x, int y) { return patch(x / 3, y / 3); }),
                             image_by({90, 60}, [&](int x, int y) {
                                 Rgba noisy = patch(x / 15, y / 10);
                                 noisy.b = static_cast<std::uint8_t>(75 + random.below(5));
                                 noisy.a = static_cast<std::uint8_t>(250 + random.below(5));
                                 return noisy;
                             })}) {
        files.write("map.png", map);
        const Scene own =
            level_of("ring.png", encode_png(ring_image(180)), {{"crack_map", "map.png"}});
        const Scene opened = share(own);
        EXPECT_THAT(opened.objects[0].crack_map->image().pixels(),
                    testing::Each(testing::Field(&Rgba::b, testing::Lt(10))));
        EXPECT_EQ(rehearse(opened).hash, rehearse(own).hash) << map.size().y;
        EXPECT_EQ(rehearse(share(opened)).hash, rehearse(own).hash) << map.size().y;
    }
}

TEST_F(SharedPrivacy, APhotoKeepsOnlyItsCoefficients) {
    for (const JpegKind kind : {JpegKind::Baseline, JpegKind::Progressive, JpegKind::Grey}) {
        const std::string plain = jpeg_file(photo({101, 75}), kind, exif_block(1));
        std::string tagged = plain + "private trailer";
        for (const int marker : {0xe0, 0xe2, 0xed, 0xef, 0xfe}) {
            tagged.insert(2, segment(marker, "private words"));
        }
        const Scene own = level_of("photo.jpg", tagged);
        std::filesystem::remove(files.path("photo.jpg"));
        const Scene opened = share(own);
        EXPECT_THAT(markers_of(carried()), testing::ElementsAre(0xc0, 0xc4, 0xda, 0xdb));
        EXPECT_THAT(carried(),
                    testing::AllOf(Not(HasSubstr("private")), testing::EndsWith("\xff\xd9")));
        EXPECT_LT(carried().size(), plain.size() * 5 / 4);
        EXPECT_TRUE(pixels_of(opened) == pixels_of(own));
        expect_same_when_saved_again(opened);
    }
}

TEST_F(SharedPrivacy, TheStripThatALosslessCropLeavesIsGone) {
    std::string cropped = jpeg_file(
        image_by({64, 64},
                 [](int x, int y) {
                     return x > 58 && y % 4 < 2 ? Rgba{0, 0, 0, 255} : Rgba{255, 255, 255, 255};
                 }),
        JpegKind::Baseline);
    cropped.replace(cropped.find("\xff\xc0") + 7, 2, big(2, {57}));
    const Scene own = level_of("cropped.jpg", cropped);
    ASSERT_EQ(pixels_of(own).size(), Pixel(57, 64));
    EXPECT_TRUE(pixels_of(share(own)) == pixels_of(own));
    EXPECT_THAT(carried(), testing::StartsWith("\x89PNG"));
}

TEST_F(SharedPrivacy, ATurnedPhotoIsExactIfSmallAndStaysSmallIfLarge) {
    const Scene small =
        level_of("small.jpg", jpeg_file(photo({80, 60}), JpegKind::Baseline, exif_block(6)));
    EXPECT_TRUE(pixels_of(share(small)) == pixels_of(small));

    const std::string bytes = jpeg_file(photo({1201, 903}), JpegKind::Baseline, exif_block(6));
    const Scene large = level_of("large.jpg", bytes);
    const Scene opened = share(large);
    EXPECT_THAT(markers_of(carried()), testing::ElementsAre(0xc0, 0xc4, 0xda, 0xdb));
    EXPECT_LT(carried().size(), bytes.size());
    ASSERT_EQ(pixels_of(opened).size(), Pixel(903, 1201));
    EXPECT_EQ(count_differences(pixels_of(opened), pixels_of(large), 8), 0);
    expect_same_when_saved_again(opened);
}

TEST_F(SharedPrivacy, APngHasOnlyTheChunksOfItsPixels) {
    std::string png = encode_png(ring_image(32));
    png.insert(33, png_chunk("tEXt", "private words"));
    share(level_of("ring.png", png + "private trailer"));
    const std::string bytes = carried();
    std::set<std::string_view> types;
    for (ByteReader reader(bytes, 8); !reader.rest().empty();) {
        types.insert(reader.take(12 + ByteReader(reader).big(4)).substr(4, 4));
    }
    EXPECT_THAT(types, testing::ElementsAre("IDAT", "IEND", "IHDR"));
}

TEST_F(SharedPrivacy, NoFileIsNamedAndTheSolutionStillWins) {
    for (const char* file : {"private-a.png", "private-b.png", "ball.png"}) {
        files.write(file, ring_image(48));
    }
    const Scene own = own_level(json::parse(R"({
        "goal": {"kind": "break", "objects": ["private-b", "private-a"], "keep": ["ball"]},
        "tools": {"shatter": 3, "throw": 1},
        "objects": [{"image": "private-b.png", "x": 2, "height": 1}, {"image": "private-a.png", "x": 5, "height": 1, "pinned": true},
                    {"image": "ball.png", "x": 14, "height": 1, "pinned": true},
                    {"image": "builtin:vase", "x": 11, "height": 1, "pinned": true},
                    {"image": "builtin:cup", "name": "picture-2", "x": 12, "height": 1, "pinned": true}],
        "joints": [{"kind": "rope", "a": "private-b", "b": "private-a", "x": 2, "y": 4.9, "x2": 5, "y2": 4.9}],
        "actions": [{"tick": 5, "do": "crumble", "object": "private-a"}],
        "solution": [{"tick": 1, "do": "throw", "x": 8, "y": 1},
                     {"tick": 2, "do": "shatter", "x": 8, "y": 1, "object": "ball-2"},
                     {"tick": 3, "do": "shatter", "x": 2, "y": 4.5, "object": "private-b"}]})"));
    const Scene opened = share(own);
    EXPECT_THAT(files.read("out.level"), Not(HasSubstr("private")));
    EXPECT_EQ(opened.level->title, "out");
    EXPECT_THAT(opened.level->goal.objects, testing::ElementsAre("picture-1", "picture-3"));
    EXPECT_EQ(opened.objects[3].name, "vase");
    const Session won = play_solution(opened);
    EXPECT_EQ(won.outcome(), Outcome::Won);
    EXPECT_EQ(won.simulation().hash(), play_solution(own).simulation().hash());
}

TEST_F(SharedPrivacy, EveryBuiltInLevelCanBeShared) {
    for (const std::string& source : builtin_levels()) {
        Scene own = load_scene(source);
        own.ticks = 1;
        const Scene opened = share(own);
        EXPECT_EQ(opened.level->title, own.level->title);
        EXPECT_EQ(opened.level->goal.objects, own.level->goal.objects);
    }
}

TEST_F(SharedPrivacy, ACarriedPhotoWithAProfileLooksTheSameAndIsPassedOnWithout) {
    const std::string plain = jpeg_file(photo({48, 32}), JpegKind::Grey);
    const Image converted = decode_picture(with_linear_profile(plain), "").image;
    ASSERT_FALSE(converted == decode_picture(plain, "").image);
    const Scene opened = parse_scene(
        received({{"objects", {{{"image", "p"}}}}}, {{"p", with_linear_profile(plain)}}),
        "old.level");
    EXPECT_TRUE(pixels_of(opened) == converted);
    EXPECT_TRUE(pixels_of(share(opened)) == converted);
    EXPECT_THAT(carried(), Not(HasSubstr("ICC_PROFILE")));
}

TEST_F(SharedPrivacy, OpeningOneReachesOnlyTheReadersOfPngAndJpeg) {
    const std::string control =
        png_chunk("fcTL", big(4, {0, 1, 1, 0, 0}) + big(2, {1, 10}) + octets({0, 0}));
    std::string blank_at_first = png_file({1, 1}, 8, 6, octets({0, 0, 0, 0, 0}),
                                          png_chunk("acTL", big(4, {2, 0})) + control);
    blank_at_first.insert(
        blank_at_first.size() - 12,
        png_chunk("fcTL", big(4, {1, 1, 1, 0, 0}) + big(2, {1, 10}) + octets({0, 0})) +
            png_chunk("fdAT", big(4, {2}) + zlib_stream(octets({0, 255, 0, 0, 255}))));
    const std::string png = encode_png(ring_image(16));
    for (const auto& [object, bytes, message] :
         std::vector<std::tuple<json, std::string, std::string>>{
             {{{"image", "p"}}, blank_at_first, "no visible pixel"},
             {{{"image", "p"}, {"frame", 2}}, png, "only the pictures that it carries"},
             {{{"image", "text:words"}}, png, "only the pictures that it carries"},
             {{{"image", "p"}},
              "\x89PNGftypheic" + std::string(64, '\0'),
              "must be a PNG or a JPEG"},
             {{{"image", "p"}},
              gif_file({1, 1}, gif_frame({0, 0}, {1, 1}, "0")),
              "must be a PNG or a JPEG"}}) {
        const std::string text = received({{"objects", {object}}}, {{"p", bytes}});
        for (const char* file : {"friend.level", "friend.json"}) {
            EXPECT_THAT([&] { parse_scene(text, file); }, ThrowsMessage<Error>(HasSubstr(message)));
        }
    }
}

}  // namespace
}  // namespace shatterbox
