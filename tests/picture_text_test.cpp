#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "formats/scene_file.hpp"
#include "formats/sprite_file.hpp"
#include "fracture/flood_fill.hpp"
#include "platform/files.hpp"
#include "support/pictures.hpp"
#include "support/workspace.hpp"
#include "text/installed_fonts.hpp"

// These need the fonts DejaVu, IPA Gothic and Noto Color Emoji, which scripts/test installs.
namespace shatterbox {
namespace {

std::shared_ptr<const Sprite> text_sprite(const std::string& words, const std::string& font = "",
                                          Alignment alignment = Alignment::Centre) {
    return load_sprite("text:" + words, {.font = font, .alignment = alignment});
}

int islands_of_ink(const Sprite& text) {
    return flood_fill(text.pixels_with_alpha(128, 256)).count();
}

/// Of the ink in those rows.
PixelBox ink_between(const Sprite& text, int top, int bottom) {
    RunMask ink = text.pixels_with_alpha(128, 256);
    std::erase_if(ink, [&](const auto& run) { return run.y < top || run.y >= bottom; });
    return box_of(ink);
}

TEST(Lettering, HasItsColourItsLinesAndAnErrorForWhatNoFontHas) {
    const auto one_line = text_sprite("#ff0000:HiŁ");
    EXPECT_EQ(islands_of_ink(*one_line), 4);
    EXPECT_GT(std::ranges::count(one_line->image().pixels(), Rgba{255, 0, 0, 255}), 10'000);
    EXPECT_GT(text_sprite(R"(Hi\nHi)")->size().y, 2 * text_sprite("Hi")->size().y);
    EXPECT_EQ(Lettering::of_source(Lettering{"#123456:a"}.source()).words, "#123456:a");
    EXPECT_THAT([] { text_sprite("a\U0010fffd"); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("U+10FFFD")));
    EXPECT_THAT([] { text_sprite(" "); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("no letter to draw")));
}

TEST(Lettering, PutsLooseAccentsAboveTheirLetters) {
    EXPECT_EQ(text_sprite("E\u0301TE\u0301")->image(), text_sprite("\u00c9T\u00c9")->image());
    // Unicode has no one letter for this, so the font must place the accent.
    EXPECT_EQ(islands_of_ink(*text_sprite("X\u0301", "DejaVu Sans")), 2);
}

TEST(Lettering, HasTheFontsLigatures) {
    EXPECT_EQ(text_sprite("fi", "DejaVu Serif")->image(),
              text_sprite("\ufb01", "DejaVu Serif")->image());
}

TEST(Lettering, JoinsArabicFromTheRight) {
    EXPECT_EQ(islands_of_ink(*text_sprite("\u0645\u062d\u0645\u062f")), 1);
    // The first letter is a tall stroke, and the second a low one.
    const auto word = text_sprite("\u0627\u0633");
    EXPECT_GT(ink_between(*word, 0, 40).min.x, word->size().x * 3 / 4);
}

TEST(Lettering, TakesJapaneseAndColourEmojiFromOtherFonts) {
    EXPECT_EQ(islands_of_ink(*text_sprite("三川")), 6);
    const auto is_red = [](Rgba pixel) { return pixel.a == 255 && pixel.r > 200 && pixel.g < 110; };
    EXPECT_GT(count_in(text_sprite("I \u2764\ufe0f IT")->image(), is_red), 50'000);
    EXPECT_EQ(count_in(text_sprite("I \u2764\ufe0e IT")->image(), is_red), 0);
    // A woman, a joiner and a rocket are one astronaut, and two letters are one flag.
    for (const char* one : {"\U0001f469\u200d\U0001f680", "\U0001f1ef\U0001f1f5"}) {
        EXPECT_LT(text_sprite(one)->size().x, 600) << one;
    }
}

TEST(Lettering, AlignsItsLinesAndKnowsTheHeightOfItsCapitals) {
    for (const auto& [alignment, share] :
         {std::pair(Alignment::Left, 0.0), std::pair(Alignment::Centre, 0.5),
          std::pair(Alignment::Right, 1.0)}) {
        const auto text = text_sprite(R"(H\nHHHH)", "", alignment);
        const PixelBox first = ink_between(*text, 0, text->size().y / 2);
        EXPECT_NEAR(first.min.x - 4, share * (text->size().x - 8 - first.size().x), 3);
        EXPECT_NEAR(text->extraction().text.value_or(TextMetrics()).cap_height, first.size().y,
                    1.5);
    }
}

TEST(Fonts, AreFoundByFamilyByStyleAndByFile) {
    const FontPlace bold = find_font("dejavu serif bold");
    EXPECT_EQ(bold.file.filename(), "DejaVuSerif-Bold.ttf");
    EXPECT_EQ(find_font("DejaVuSerif-Bold").file, bold.file);
    EXPECT_EQ(find_font("DejaVu Sans").file.filename(), "DejaVuSans.ttf");
    EXPECT_EQ(text_sprite("Ag", bold.file.string())->image(),
              text_sprite("Ag", "DejaVu Serif Bold")->image());
    EXPECT_THAT(
        [] { find_font("DejaVu Serf"); },
        testing::ThrowsMessage<FontError>(testing::HasSubstr("did you mean \"DejaVu Serif\"")));
}

TEST(Fonts, ThatASceneLacksAreNamedAndStayInItsFile) {
    const Workspace files;
    files.write("brand.ttf", read_file(find_font("DejaVu Serif").file, 1U << 24U));
    files.write(
        "a.json",
        R"({"version": 6, "objects": [{"image": "text:Ag", "font": "brand.ttf", "align": "left"}]})");
    const std::string file = files.path("a.json").string();
    EXPECT_EQ(load_scene(file).objects.at(0).sprite->image(),
              text_sprite("Ag", "DejaVu Serif", Alignment::Left)->image());

    files.write("brand.ttf", "This is no font.");
    EXPECT_THAT([&] { load_scene(file); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("brand.ttf: it is damaged")));
    std::filesystem::remove(files.path("brand.ttf"));
    const Scene opened = load_scene(file, {.allows_placeholders = true});
    EXPECT_THAT(opened.warnings,
                testing::ElementsAre(testing::HasSubstr("brand.ttf: cannot open the font")));
    save_scene(opened, files.path("b.json"));
    EXPECT_EQ(files.read_json("b.json")["objects"][0]["font"], "brand.ttf");
    EXPECT_EQ(files.read_json("b.json")["objects"][0]["align"], "left");
}

TEST(Fonts, ThatNoneHasALetterLeaveTheWindowAStandInThatSavesTheWords) {
    const Workspace files;
    files.write("a.json", R"({"version": 6, "objects": [{"image": "text:A/\udbbf\udff0"}]})");
    const std::string file = files.path("a.json").string();
    EXPECT_THAT([&] { load_scene(file); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("U+FFFF0")));
    const Scene opened = load_scene(file, {.allows_placeholders = true});
    EXPECT_THAT(opened.warnings, testing::ElementsAre(testing::HasSubstr("U+FFFF0")));
    save_scene(opened, files.path("b.json"));
    EXPECT_EQ(files.read_json("b.json")["objects"][0]["image"], "text:A/\U000FFFF0");
}

}  // namespace
}  // namespace shatterbox
