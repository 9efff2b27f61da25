#include "image/decoders/decoders.hpp"
#include "support/picture_checks.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

using testing::HasSubstr;

std::string drawing(const std::string& body, const std::string& size = "viewBox='0 0 40 20'") {
    return "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' " +
           size + ">" + body + "</svg>";
}

/// Each drawing must come out as four squares in a row, of these colours.
void expect_squares(const std::string& body, const std::array<Rgba, 4>& colours,
                    const std::string& size = "viewBox='0 0 40 20'") {
    SCOPED_TRACE(body);
    const std::string text = drawing(body, size);
    // In a build with librsvg, the second is that one.
    for (const Picture& picture : {decode_plain_svg({text}), decode_picture(text, "drawing")}) {
        EXPECT_THAT(picture.warnings, testing::IsEmpty());
        ASSERT_EQ(picture.image.size(), Pixel(1024, 512));
        for (int square = 0; square < 4; ++square) {
            const Rgba shown = picture.image.row(128)[128 + 256 * square];
            EXPECT_LE(difference(shown.a > 0 ? shown : Rgba(), colours.at(square)), 3) << square;
        }
    }
}

constexpr Rgba kR{255, 0, 0, 255};
constexpr Rgba kB{0, 0, 255, 255};
constexpr Rgba kHalfB{0, 0, 255, 128};
constexpr Rgba kNone{};

TEST(PlainSvg, DrawsUseSymbolsAndInnerDrawings) {
    expect_squares(
        "<defs><rect id='r' width='10' height='10'/></defs>"
        "<symbol id='s' viewBox='5 5 1 1'><rect x='5' y='5' width='1' height='1'/></symbol>"
        "<g fill='red' transform='translate(10)'><use xlink:href='#r'/>"
        "<use href='#s' x='10' width='10' height='10' fill='blue'/></g>"
        "<svg x='30' width='10' height='10' viewBox='0 0 1 1'><path d='M0 0h1v1H0z' "
        "fill='red'/></svg>",
        {kNone, kR, kB, kR});
}

TEST(PlainSvg, AppliesStyleSheetsInOrder) {
    expect_squares(
        "<style>/* } */ #c{fill:blue} .a,.b{fill:red;opacity:.5} .b{opacity:1} rect{fill:blue}"
        "@media (prefers-color-scheme: dark){rect{fill:white}}</style>"
        "<rect class='b a' width='10' height='10'/><rect x='10' width='10' height='10' fill='red'/>"
        "<rect id='c' class='a' x='20' width='10' height='10'/>"
        "<rect x='75%' width='25%' height='50%' style='color: red; fill: currentColor'/>",
        {kR, kB, kHalfB, kR});
}

TEST(PlainSvg, ClipsMasksAndFadesGroups) {
    expect_squares(
        "<clipPath id='c'><rect width='30' height='10'/></clipPath>"
        "<mask id='m'><rect width='40' height='10' fill='white'/><rect width='10' "
        "height='10'/></mask>"
        "<g clip-path='url(#c)' mask='url(#m)' opacity='0.5'><rect width='40' height='10' "
        "fill='red'/>"
        "<rect width='40' height='10' fill='blue'/></g><rect x='20' width='10' height='10' "
        "fill='red'/>",
        {kNone, kHalfB, kR, kNone});
}

TEST(PlainSvg, HasGradientsAlphaAndUnits) {
    expect_squares(
        "<linearGradient id='a'><stop offset='.4' stop-color='red'/><stop offset='60%' "
        "style='stop-color:blue'/>"
        "</linearGradient><linearGradient id='b' href='#a' gradientUnits='userSpaceOnUse' x1='0' "
        "x2='20'/>"
        "<rect width='20' height='10' fill='url(#b)'/><rect x='20' width='10' height='10' "
        "fill='#0000ff80'/>"
        "<rect x='30' width='10' height='10' fill='rgba(0, 0, 255, 0.5)'/>",
        {kR, kB, kHalfB, kHalfB}, "width='2in' height='25.4mm' viewBox='0,0 40,20'");
}

TEST(PlainSvg, PlacesAGradientByItsShapesBoxOrByThePage) {
    const std::string stops =
        "<stop offset='.4' stop-color='red'/><stop offset='.6' "
        "stop-color='blue'/></linearGradient>";
    const std::string bar = "<rect width='40' height='10' fill='url(#a)'/>";
    expect_squares("<linearGradient id='a' x1='.5' x2='1'>" + stops + bar, {kR, kR, kR, kB});
    expect_squares("<linearGradient id='a' gradientUnits='userSpaceOnUse' x2='50%'>" + stops + bar,
                   {kR, kB, kB, kB});
}

TEST(PlainSvg, NamesWhatItLacks) {
    for (const auto& [body, name] : std::vector<std::pair<std::string, std::string>>{
             {"<text>a</text>", "meant: text"},
             {"<image href='data:,'/>", "embedded pictures"},
             {"<g filter='url(#f)'/>", "filter"},
             {"<pattern id='p'/><circle r='1' fill='url(#p)'/>", "<pattern>"},
             {"<path d='M0 0h1e9' stroke='red' stroke-dasharray='1e-9'/>", "stroke-dasharray"},
             {"<circle r='1' fill='var(--a)'/>", "the colour var(--a)"},
             {"<style>g > a {fill: red}</style>", "CSS rules"},
             {"<use href='other.svg#a'/>", "links to other files"}}) {
        EXPECT_THAT(decode_plain_svg({drawing("<circle r='9'/>" + body)}).warnings,
                    testing::ElementsAre(HasSubstr(name)));
    }
}

#if !SHATTERBOX_HAS_SVG  // It needs the mended SDL2_image of third_party/pinned.
TEST(PlainSvg, SurvivesAGradientThatOverflows) {
    const std::string text = drawing(
        "<radialGradient id='a' cx='1e38'><stop stop-color='red'/><stop "
        "offset='1'/></radialGradient>"
        "<rect width='40' height='20' fill='url(#a)'/>");
    EXPECT_TRUE(decode_plain_svg({text}).image.shows_anything());
}
#endif

TEST(PlainSvg, RefusesWhatWouldNeverEnd) {
    std::string doubling = "<circle id='0' r='1'/>";
    for (int level = 1; level < 40; ++level) {
        const std::string use = "<use href='#" + std::to_string(level - 1) + "'/>";
        doubling.append("<g id='" + std::to_string(level) + "'>").append(use).append(use) += "</g>";
    }
    for (const std::string& body :
         {std::string("<g id='a'><use href='#a'/></g>"),
          std::string("<mask id='m'><g mask='url(#m)'/></mask><g mask='url(#m)'/>"), doubling}) {
        EXPECT_THROW(decode_plain_svg({drawing(body)}), Refused);
    }
    EXPECT_THROW(decode_plain_svg({drawing("<circle r='9'/>", "")}), Refused);
}

}  // namespace
}  // namespace shatterbox
