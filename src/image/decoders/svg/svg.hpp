#pragma once

#include <map>

#include "image/decoders/decoders.hpp"

// What the two ways of drawing an SVG share: librsvg's, and the plain one of a build without it.
namespace shatterbox {

constexpr double kCssPixelsPerInch = 96;
// Pixels on the long side: enough for fine cracks, and still quick to draw.
constexpr double kLeastSvgSide = 1024;
constexpr double kMostSvgSide = 2048;
constexpr const char* kLinksToFiles = "links to other files";
constexpr std::string_view kUnseenElements = " color-profile desc metadata title view ";

/// SVG's own names have no prefix. An element of another vocabulary has its address and a space.
using Attributes = std::map<std::string, std::string>;

struct SvgVisitor {
    std::function<void(const std::string& name, Attributes)> start;
    std::function<void(std::string_view)> text;
    std::function<void()> end;
};

std::string unpacked_svg(std::string_view bytes);
/// The first element is <svg>, and their depth is limited.
void walk_svg(const std::string& xml, const SvgVisitor& visitor, const char* encoding = nullptr);

/// A clear image for a drawing of that extent. One pixel if that is none.
Image svg_canvas(Vec2 extent, const Request& request);
/// Warns of what is `lacking`, and refuses a drawing that shows nothing.
void own_up_to(const std::set<std::string>& lacking, const Request& request, Picture& picture);

/// The drawing in terms that librsvg has, where that can be done. The rest goes into `lacking`.
std::string mended_svg(const Request& request, std::set<std::string>& lacking, Picture& picture);

struct SvgElement {
    std::string name;
    Attributes attributes;  ///< With what its style and the style sheets give it.
    std::vector<SvgElement> children{};

    [[nodiscard]] std::string operator[](const std::string& key) const {
        const auto found = attributes.find(key);
        return found != attributes.end() ? found->second : "";
    }
};

/// For the plain way. Of CSS it has the rules that choose by name, class and id.
SvgElement styled_svg(const Request& request, std::set<std::string>& lacking);

}  // namespace shatterbox
