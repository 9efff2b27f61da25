#include "platform/bytes.hpp"
#include "support/picture_checks.hpp"
#include "support/workspace.hpp"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

namespace shatterbox {
namespace {

using testing::HasSubstr;

constexpr Rgba kCssTeal{0, 128, 128, 255};
constexpr const char* kDisc = R"(<circle cx="20" cy="10" r="9" fill="teal"/>)";

std::string svg(const std::string& body, const std::string& size = R"(width="40" height="20")") {
    return R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
           R"(xmlns:xi="http://www.w3.org/2001/XInclude" )" +
           size + ">" + body + "</svg>";
}

Rgba centre_colour(const Image& image) {
    return image.row(image.size().y / 2)[image.size().x / 2];
}

void expect_teal_disc(const std::string& bytes) {
    SCOPED_TRACE(bytes);
    const Picture picture = decode_picture(bytes, "drawing");
    const Image& image = picture.image;
    EXPECT_THAT(picture.warnings, testing::IsEmpty());
    ASSERT_EQ(image.size(), Pixel(1024, 512));
    EXPECT_EQ(image.row(220)[40].a, 0);
    EXPECT_EQ(centre_colour(image), kCssTeal);
    EXPECT_EQ(image.row(256)[512 + 220], kCssTeal);
    EXPECT_EQ(image.row(256)[512 + 240].a, 0);
}

TEST(Svg, DrawsUseAndStyleSheets) {
    expect_teal_disc(svg(
        R"(<defs><circle id="c" r="9" fill="teal"/></defs><use xlink:href="#c" x="20" y="10"/>)"));
    expect_teal_disc(
        svg(R"(<style>.a { fill: teal }</style><circle class="a" cx="20" cy="10" r="9"/>)"));
}

TEST(Svg, IsKnownAfterAnyProlog) {
    expect_teal_disc(
        "\xef\xbb\xbf<?xml version=\"1.0\"?>\r\n<!-- <html> <image href='a.png'/> -->\n"
        "<!DOCTYPE svg [<!ENTITY unused \"<g/>\">]>\n" +
        svg(kDisc));
    expect_teal_disc("\n <?xml version=\"1.0\"?>" + svg(kDisc));
    expect_teal_disc(gzipped(svg(kDisc)));
    std::string utf16 = "\xff\xfe";
    for (const char letter : svg(kDisc)) {
        utf16 += little(2, {letter});
    }
    expect_teal_disc(utf16);
}

TEST(Svg, IsDrawnAtAUsefulSize) {
    expect_teal_disc(svg(kDisc, R"(viewBox="0 0 40 20")"));
    expect_teal_disc(svg(kDisc, R"(width="100%" height="100%" viewBox="0 0 40 20")"));
    expect_teal_disc(svg(kDisc, R"(width="40mm" height="20mm" viewBox="0 0 40 20")"));
    const auto size_of = [](const std::string& size) {
        return image_in(svg(kDisc, size), "drawing").size();
    };
    EXPECT_EQ(size_of(R"(width="100" height="1500")"), Pixel(100, 1500));
    EXPECT_EQ(size_of(R"(width="90000" height="9000" viewBox="0 0 40 20")"), Pixel(2048, 205));
#if SHATTERBOX_HAS_SVG
    const Image unsized = image_in(svg(kDisc, ""), "drawing");
    EXPECT_EQ(unsized.size(), Pixel(1024, 1024));
    EXPECT_EQ(centre_colour(unsized), kCssTeal);
#endif
}

TEST(Svg, HasStraightAlpha) {
    const Image image =
        image_in(svg(R"(<rect width="40" height="20" fill="#f80" opacity="0.5"/>)"), "drawing");
    EXPECT_LE(difference(centre_colour(image), {255, 136, 0, 128}), SHATTERBOX_HAS_SVG ? 1 : 2);
}

#if SHATTERBOX_HAS_SVG  // These are of librsvg.
TEST(Svg, DrawsText) {
    const Image image =
        image_in(svg(R"(<text y="16" font-size="16" fill="teal">Hi</text>)"), "drawing");
    EXPECT_GT(std::ranges::count(image.pixels(), kCssTeal), 5000);
}

/// In base 64, with line breaks as Inkscape writes them.
std::string embedding(const std::string& file, const std::string& label = "image/png") {
    constexpr std::string_view kDigits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const std::string padded = file + std::string((3 - file.size() % 3) % 3, '\0');
    std::string link = "data:" + label + ";base64,";
    for (std::size_t digit = 0; digit < padded.size() / 3 * 4; ++digit) {
        link += kDigits[packed_sample(unsigned_data(padded), digit, 6)];
        link += digit == 39 ? "&#10;" : "";
    }
    return svg(R"(<image id="a > b" width="40" height="20" xlink:href=")" + link + "\"/>");
}

TEST(Svg, DrawsAnEmbeddedPictureOrSaysWhyNot) {
    const std::string png = encode_png(Image({2, 1}, kCssTeal));
    EXPECT_EQ(centre_colour(image_in(embedding(png), "drawing")), kCssTeal);
    EXPECT_THAT(refusal_of(embedding(png.substr(0, 45))),
                HasSubstr("a picture in it is truncated"));
    EXPECT_THAT(refusal_of(embedding(png_file({20000, 1}, 8, 0, ""))), HasSubstr("20000x1"));
    EXPECT_THAT(refusal_of(embedding("some other format")),
                HasSubstr("of a picture in the drawing, its format is unknown"));
}

TEST(Svg, ReadsAnEmbeddedPictureByItsContentWhateverItsLabel) {
    const Image teal({16, 8}, kCssTeal);
    for (const std::string& file :
         {encode_png(teal), jpeg_file(teal, JpegKind::Baseline),
          webp_file(teal.size(), 0, webp_frame(teal)), svg(kDisc),
          jpeg_file(Image({8, 16}, kCssTeal), JpegKind::AdobeCmyk, exif_block(6))}) {
        for (const char* label :
             {"image/png", "image/jpeg", "img/png", "application/octet-stream", ""}) {
            const Picture picture = decode_picture(embedding(file, label), "drawing");
            EXPECT_LE(difference(picture.image.row(256)[512 + 200], kCssTeal), 2)
                << label << file.substr(0, 4);
            EXPECT_THAT(picture.warnings, testing::IsEmpty());
        }
    }
}

TEST(Svg, DrawsADropShadow) {
    const Picture picture = decode_picture(
        svg(R"svg(<filter id="f" x="-1" width="3"><feDropShadow dx="8" dy="0" stdDeviation="0.1" flood-color="red"/></filter>
                  <circle cx="20" cy="10" r="9" fill="teal" filter="url(#f)"/>)svg"),
        "drawing");
    EXPECT_EQ(centre_colour(picture.image), kCssTeal);
    EXPECT_EQ(picture.image.row(256)[850], (Rgba{255, 0, 0, 255}));
    EXPECT_THAT(picture.warnings, testing::IsEmpty());
}

TEST(Svg, PutsInVariablesAndLightColours) {
    for (const std::string css :
         {":root { --a: teal; --b: var(--a) } circle { fill: var(--b, red) }",
          "circle { fill: var(--unset, rgb(0, 128, 128)) }",
          "svg { --a: teal } @media (prefers-color-scheme: dark) { svg { --a: red } } * { fill: "
          "var(--a) }",
          "circle { fill: light-dark(rgb(0, 128, 128), var(--dark, red)) }"}) {
        expect_teal_disc(svg("<style>" + css + R"(</style><circle cx="20" cy="10" r="9"/>)"));
    }
}

// In the manner of Illustrator, Inkscape, Figma, Photoshop and draw.io.
TEST(Svg, SaysNothingOfWhatEditorsKeepForThemselves) {
    const std::string disc = kDisc;
    expect_teal_disc(
        R"(<?xml version="1.0" encoding="windows-1252"?><!DOCTYPE svg [<!ENTITY ai "urn:ai">]>)" +
        svg(R"(<switch xmlns:i="&ai;"><foreignObject requiredExtensions="&ai;"><i:pgfRef/></foreignObject><g i:extraneous="self">)" +
                disc + "</g></switch><title>caf\xe9</title>",
            R"(viewBox="0 0 40 20" style="enable-background:new 0 0 40 20;" xml:space="preserve")"));
    expect_teal_disc(
        svg(R"(<s:namedview xmlns:s="urn:s"><s:page/></s:namedview><metadata><a/></metadata>
        <g style="vector-effect:none;text-transform:none;word-spacing:0px;dominant-baseline:auto">)" +
            disc + "</g>"));
    expect_teal_disc(svg(
        R"svg(<circle cx="20" cy="10" r="9" style="fill:#008080;fill:color(display-p3 0.2 0.5 0.5);"/>)svg"));
    expect_teal_disc(svg(R"(<defs><style>.cls-1 { fill: teal; fill-rule: evenodd }</style></defs>
        <circle data-name="Ellipse 1" class="cls-1" cx="20" cy="10" r="9"/>)"));
    expect_teal_disc(svg(
        disc + R"(<switch><g requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility"/>
        <a xlink:href="https://example.invalid"><text y="10">Text is not SVG</text></a></switch>)",
        R"(width="40" height="20" style="background: transparent;" content="&lt;mxfile/&gt;")"));
}

TEST(Svg, SaysNothingOfAFontThatIsThereOrIsNotNeeded) {
    for (const char* markup :
         {"<text font-family='sans-serif'>Hi</text>", "<g font-family='No Such'/>",
          "<text font-family=\"Inter-Regular, 'Inter'\">Hi</text>"}) {
        EXPECT_THAT(decode_picture(svg(std::string(kDisc) + markup), "drawing").warnings,
                    testing::IsEmpty());
    }
}

TEST(Svg, NamesEachFeatureThatIsNotDrawn) {
    const std::vector<std::pair<std::string, std::string>> features{
        {"<text><textPath href='#p'>Hi</textPath></text>", "<textPath>"},
        {"<foreignObject width='9' height='9'>Hi</foreignObject>", "<foreignObject>"},
        {"<flowRoot><flowPara>Hi</flowPara></flowRoot>", "<flowRoot>"},
        {"<meshgradient id='m'/>", "<meshgradient>"},
        {"<font><glyph unicode='a'/></font>", "<font>"},
        {"<g><animate attributeName='opacity' to='1'/></g>", "<animate>"},
        {"<script>draw()</script>", "<script>"},
        {"<text x='1 5' y='9'>Hi</text>", "a position for each letter"},
        {"<path d='M0 0H9' vector-effect='non-scaling-stroke'/>", "vector-effect"},
        {"<g style='transform-origin: 50% 50%'/>", "transform-origin"},
        {"<g style='mix-blend-mode:plus-lighter'/>", "plus-lighter"},
        {"<g style='clip-path: circle(4px)'/>", "clip-path"},
        {"<g fill='oklch(0.7 0.1 20)'/>", "oklch()"},
        {"<style>g { --a: red } a { --a: blue } g { fill: var(--a) }</style>", "var()"},
        {"<style>g { fill: red; rect { fill: blue } }</style>", "nested CSS rules"},
        {"<style>@font-face { font-family: A }</style>", "@font-face"},
        {"<text style=\"font-family: 'No Such', serif\">Hi</text>", "the font No Such."},
        {"<use href='other.svg#a'/>", "links to other files"},
    };
    for (const auto& [markup, name] : features) {
        EXPECT_THAT(decode_picture(svg(kDisc + markup), "drawing").warnings,
                    testing::ElementsAre(
                        testing::AllOf(testing::StartsWith("drawing: "), HasSubstr(name))));
    }
    EXPECT_THAT(refusal_of(svg(features[0].first)), HasSubstr("text on a path"));
}

TEST(Svg, KeepsFontComplaintsOffTheTerminal) {
#ifdef __SANITIZE_ADDRESS__
    const __lsan::ScopedDisabler cairo_leaks_a_font_that_it_cannot_scale;
#endif
    testing::internal::CaptureStderr();
    refusal_of(svg(R"(<text y="9" font-size="900000">Hi</text>)"));
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Svg, ReadsNoOtherFile) {
    const Workspace files;
    files.write("red.png", drawn({"R"}));
    files.write("red.css", "circle { fill: red }");
    files.write("red.svg", svg(R"(<rect id="r" width="40" height="20" fill="red"/>)"));
    const std::string name = files.path("drawing.svg").string();
    for (const std::string& folder : {std::string(), "file://" + files.path().string()}) {
        EXPECT_THAT(refusal_of(svg(kDisc + ("<image xlink:href='" + folder + "red.png'/>")), name),
                    HasSubstr("links to another picture"));
        for (const std::string& reference :
             {"<style>@import url(" + folder + "red.css);</style>",
              "<use href='" + folder + "red.svg#r'/>",
              "<xi:include href='" + folder + "red.svg'><xi:fallback/></xi:include>"}) {
            EXPECT_EQ(centre_colour(image_in(svg(kDisc + reference), name)), kCssTeal) << reference;
        }
    }
}

#endif

TEST(Svg, IsRefusedIfNestedTooDeeply) {
    const auto nested = [](int depth) {
        std::string opening;
        std::string closing;
        for (int level = 0; level < depth; ++level) {
            opening += "<g>";
            closing += "</g>";
        }
        return svg(opening + kDisc + closing);
    };
    expect_teal_disc(nested(40));
    EXPECT_THAT(refusal_of(nested(20000)), HasSubstr("nested"));
}

TEST(Svg, IsNeverASilentBlank) {
    for (const std::string& drawing :
         {svg(""), svg("", ""), svg("<foreignObject width='40' height='20'>Hi</foreignObject>"),
          svg(kDisc, R"(width="0" height="20")")}) {
        EXPECT_THAT(refusal_of(drawing), HasSubstr("no visible pixel")) << drawing;
    }
}

TEST(Svg, IsRefusedWhereverItIsCut) {
    expect_cuts_refused(svg(kDisc), "drawing");
    const std::string packed = gzipped(svg(kDisc));
    for (std::size_t length = 0; length < packed.size(); ++length) {
        ASSERT_NE(refusal_of(packed.substr(0, length)), "loaded") << length;
    }
    EXPECT_THAT(refusal_of(packed.substr(0, packed.size() - 3)), HasSubstr("truncated"));
}

}  // namespace
}  // namespace shatterbox
