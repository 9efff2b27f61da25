// For a build without librsvg. SDL2_image draws shapes and gradients, but has no `use`, clip, mask
// or opacity of a group, and drops what it lacks without a word. So it gets only lists of shapes.

#include <fmt/core.h>

#include <charconv>

#include "image/decoders/svg/plain_lengths.hpp"

namespace shatterbox {
namespace {

constexpr int kMaxExpandedDepth = 300;
constexpr int kMaxLayerDepth = 12;
constexpr int kMaxLayers = 400;
constexpr std::size_t kMaxBytes = std::size_t{128} << 20U;  // Of all that SDL2_image is given.
constexpr const char* kTooMuch = "the drawing is too intricate for this build; export it as PNG";

constexpr std::string_view kShapes = " circle ellipse line path polygon polyline rect ";
constexpr std::string_view kDrawnOnlyIfUsed =
    " clipPath defs filter linearGradient marker mask pattern radialGradient style symbol ";
constexpr std::string_view kGeometry = " cx cy d height points r rx ry width x x1 x2 y y1 y2 ";
/// It keeps the two kinds' places in the same fields.
constexpr std::string_view kOfLinear = " gradientTransform gradientUnits spreadMethod x1 x2 y1 y2 ";
constexpr std::string_view kOfRadial =
    " gradientTransform gradientUnits spreadMethod cx cy fx fy r ";
constexpr std::string_view kInherited =
    " clip-rule color fill fill-opacity fill-rule stroke stroke-linecap stroke-linejoin"
    " stroke-miterlimit stroke-opacity stroke-width visibility ";
/// A short dash on a long path never ends in SDL2_image.
constexpr std::string_view kLacked =
    " filter marker marker-end marker-mid marker-start mix-blend-mode paint-order stroke-dasharray"
    " transform-box transform-origin vector-effect ";

bool is_among(std::string_view names, const std::string& name) {
    return has_within(names, " " + name + " ");
}

/// It ends a tag at any ">", and has no entities.
std::string attribute(const std::string& key, std::string value) {
    std::erase_if(value, [](char letter) { return has_within("<>\"", {&letter, 1}); });
    return fmt::format(R"( {}="{}")", key, value);
}

std::string those_among(std::string_view names, const Attributes& attributes) {
    std::string text;
    for (const auto& [key, value] : attributes) {
        text += is_among(names, key) ? attribute(key, value) : "";
    }
    return text;
}

Image drawn_by_sdl(Pixel size, std::string_view shapes) {
    return load_with_sdl(IMG_LoadSVG_RW, fmt::format(R"(<svg width="{}" height="{}">{}</svg>)",
                                                     size.x, size.y, shapes));
}

void lay_over(Image& below, const Image& above) {
    for (std::size_t i = 0; i < below.pixels().size(); ++i) {
        Rgba& old = below.pixels()[i];
        if (const Rgba top = above.pixels()[i]; top.a > 0) {
            const unsigned through = old.a * (255U - top.a);
            const unsigned alpha = 255U * top.a + through;
            const auto mixed = [&](unsigned mine, unsigned its) {
                return to_level((255U * top.a * mine + through * its + alpha / 2) / alpha);
            };
            old = {mixed(top.r, old.r), mixed(top.g, old.g), mixed(top.b, old.b),
                   to_level(alpha, 255 * 255)};
        }
    }
}

/// What an element has from those around it.
struct Context {
    Attributes style;
    std::string transform;
    std::optional<Vec2> size_of_use{};
    bool is_clip = false;
    int depth = 0;
    int layers = 0;
};

/// An image, and shapes that are yet to be drawn over it.
struct Layer {
    Image image;
    std::string shapes{};

    Image& flat() {
        if (!shapes.empty()) {
            lay_over(image, drawn_by_sdl(image.size(), std::exchange(shapes, {})));
        }
        return image;
    }
};

class Painter {
public:
    Painter(const SvgElement& root, Vec2 page, std::set<std::string>& lacking)
        : page_(view_box_of(root, page).size()), lacking_(&lacking) {
        note_ids(root);
    }

    void paint(const SvgElement& element, Context context, Layer& layer) {
        if (element["display"] == "none") {
            return;
        }
        enter(element, context);
        const double opacity = context.is_clip ? 1 : length_of(element["opacity"], 1);
        const SvgElement* clip = linked(element["clip-path"]);
        const SvgElement* mask = linked(element["mask"]);
        const bool is_shape = is_among(kShapes, element.name);
        if (clip == nullptr && mask == nullptr && (opacity >= 1 || is_shape)) {
            paint_content(element, context, layer);
            return;
        }
        refuse_if(++context.layers > kMaxLayerDepth || ++layers_ > kMaxLayers, kTooMuch);
        Layer own{Image(layer.image.size())};
        paint_content(element, context, own);
        for (Rgba& pixel : own.flat().pixels()) {
            pixel.a = is_shape ? pixel.a : channel_level(opacity * pixel.a / 255);
        }
        cut_out(own.image, clip, context);
        cut_out(own.image, mask, context);
        lay_over(layer.flat(), own.image);
    }

private:
    void note_ids(const SvgElement& element) {
        by_id_.try_emplace("#" + element["id"], &element);
        for (const SvgElement& child : element.children) {
            note_ids(child);
        }
    }

    /// By "#id" or "url(#id)".
    const SvgElement* linked(const std::string& link) {
        const std::size_t start = std::min(link.size(), link.find('#'));
        const auto found =
            by_id_.find(link.substr(start, link.find_first_of("'\")", start) - start));
        if (found == by_id_.end() && !link.empty() && link != "none") {
            lacking_->insert(start < link.size() ? kLinksToFiles : link.substr(0, 40));
        }
        return found != by_id_.end() ? found->second : nullptr;
    }

    void spend(std::size_t bytes) { refuse_if((bytes_ += bytes) > kMaxBytes, kTooMuch); }

    void enter(const SvgElement& element, Context& context) {
        refuse_if(++context.depth > kMaxExpandedDepth, kTooMuch);
        for (const auto& [key, value] : element.attributes) {
            if (is_among(kInherited, key) && value != "inherit") {
                context.style[key] = value;
            } else if (is_among(kLacked, key) && !has_signature(value, "none|normal")) {
                lacking_->insert(key);
            }
        }
        context.transform += " " + element["transform"];
        spend(200 + context.transform.size() + those_among(kInherited, context.style).size());
    }

    /// As the attributes `key` and `opacity_key`. It draws a colour that it does not know in grey.
    std::string colour(const std::string& key, std::string value, const std::string& opacity_key,
                       const Attributes& style) {
        const SvgElement own{"", style};
        double opacity = length_of(own[opacity_key], 1);
        value = value == "currentColor" ? own["color"] : value;
        value = value == "transparent" ? "none" : value;
        if (value.starts_with("rgba(") && has_within(value, ",")) {
            opacity *= length_of(value.substr(value.find_last_of(", ") + 1), 1);
            value = "rgb" + value.substr(4, value.rfind(',') - 4) + ")";
        } else if (unsigned alpha = 0; value.starts_with('#') && value.size() == 9) {
            std::from_chars(&value[7], &value[9], alpha, 16);
            opacity *= alpha / 255.0;
        }
        const std::string text = attribute(key, value.empty() ? "black" : value);
        if (!has_signature(value, "#|none|gray|grey|rgb(128") && tried_.insert(value).second &&
            drawn_by_sdl({1, 1}, "<path d='M-1-1h3v3h-3z'" + attribute("fill", value) + "/>")
                    .pixels()[0] == Rgba{128, 128, 128, 255} &&
            !value.empty()) {
            lacking_->insert("the colour " + value.substr(0, 40));
        }
        return text + attribute(opacity_key, fmt::format("{}", opacity));
    }

    /// It takes a share of a shape's box only as a percentage, and a percentage of the page
    /// wrongly.
    void restate_places(Attributes& gradient) {
        const bool is_in_box = gradient["gradientUnits"] != "userSpaceOnUse";
        gradient["gradientUnits"] = is_in_box ? "objectBoundingBox" : "userSpaceOnUse";
        if (is_in_box && gradient.contains("gradientTransform")) {
            lacking_->insert("gradientTransform in objectBoundingBox units");
        }
        gradient.insert({{"cx", "50%"}, {"cy", "50%"}, {"r", "50%"}, {"x2", "100%"}});
        for (auto& [key, value] : gradient) {
            if (is_among(" cx cy fx fy r x1 x2 y1 y2 ", key)) {
                value = is_in_box
                            ? fmt::format("{}%", 100 * length_of(value, 1))
                            : fmt::format(
                                  "{}", length_of(value, has_within(key, "y") ? page_.y : page_.x));
            }
        }
    }

    /// Writes it under an id of ours, with what it has from those that it refers to.
    std::string gradient(const SvgElement& first, Layer& layer) {
        constexpr int kMostLinks = 8;
        Attributes all;
        std::string stops;
        const SvgElement* next = &first;
        for (int links = 0; next != nullptr && links < kMostLinks; ++links) {
            all.insert(next->attributes.begin(), next->attributes.end());
            for (const SvgElement& stop :
                 stops.empty() ? next->children : std::span<const SvgElement>()) {
                stops += "<stop" + attribute("offset", stop["offset"]) +
                         colour("stop-color", stop["stop-color"], "stop-opacity", stop.attributes) +
                         "/>";
            }
            next = linked((*next)["href"]);
        }
        restate_places(all);
        layer.shapes += fmt::format(
            "<{0} id='g{1}'{2}>{3}</{0}>", first.name, ++gradients_,
            those_among(first.name == "linearGradient" ? kOfLinear : kOfRadial, all), stops);
        spend(stops.size());
        return stops.empty() ? "none" : fmt::format("url(#g{})", gradients_);
    }

    std::string paint_of(const std::string& key, Attributes& style, Layer& layer) {
        if (!style[key].starts_with("url(")) {
            return colour(key, style[key], key + "-opacity", style);
        }
        const SvgElement* source = linked(style[key]);
        const bool is_gradient =
            source != nullptr && is_among(" linearGradient radialGradient ", source->name);
        if (source != nullptr && !is_gradient) {
            lacking_->insert("<" + source->name + ">");
        }
        return attribute(key, is_gradient ? gradient(*source, layer) : "none") +
               attribute(key + "-opacity",
                         fmt::format("{}", length_of(style[key + "-opacity"], 1)));
    }

    void paint_shape(const SvgElement& shape, Context& context, Layer& layer) {
        Attributes geometry = shape.attributes;
        for (auto& [key, value] : geometry) {
            if (is_among(kGeometry, key) && value.ends_with('%')) {
                const bool is_across = has_within(key, "x") || key == "width";
                value = fmt::format("{}", length_of(value, is_across ? page_.x : page_.y));
            }
        }
        std::string text =
            those_among(kGeometry, geometry) + attribute("transform", context.transform);
        if (context.is_clip) {
            text += attribute("fill", "white") + attribute("fill-rule", context.style["clip-rule"]);
        } else {
            text += paint_of("fill", context.style, layer) +
                    paint_of("stroke", context.style, layer) +
                    those_among(
                        " fill-rule stroke-linecap stroke-linejoin stroke-miterlimit stroke-width ",
                        context.style) +
                    attribute("opacity", fmt::format("{}", length_of(shape["opacity"], 1)));
        }
        spend(text.size());
        layer.shapes += "<" + shape.name + text + "/>";
    }

    void paint_children(const SvgElement& element, const Context& context, Layer& layer) {
        for (const SvgElement& child : element.children) {
            if (!is_among(kDrawnOnlyIfUsed, child.name) && !is_among(kUnseenElements, child.name) &&
                !has_within(child.name, " ") && child["requiredExtensions"].empty()) {
                paint(child, context, layer);
                if (element.name == "switch") {
                    return;
                }
            }
        }
    }

    void paint_content(const SvgElement& element, Context context, Layer& layer) {
        const std::string& name = element.name;
        if (const bool is_inner = context.depth > 1;
            is_inner && is_among(" svg symbol use ", name)) {
            context.transform += fmt::format(
                " translate({} {})", element["x"].empty() ? 0 : length_of(element["x"], page_.x),
                element["y"].empty() ? 0 : length_of(element["y"], page_.y));
        }
        if (is_among(kShapes, name)) {
            if (!has_signature(context.style["visibility"], "hidden|collapse")) {
                paint_shape(element, context, layer);
            }
        } else if (name == "use") {
            if (const SvgElement* used = linked(element["href"])) {
                context.size_of_use = {length_of(element["width"], page_.x),
                                       length_of(element["height"], page_.y)};
                paint(*used, context, layer);
            }
        } else if (is_among(" a g svg switch symbol ", name)) {
            if (is_among(" svg symbol ", name) && context.depth > 1) {
                const Vec2 room = context.size_of_use.value_or(page_);
                context.transform += fitting(element, {length_of(element["width"], room.x),
                                                       length_of(element["height"], room.y)});
            }
            context.size_of_use.reset();
            paint_children(element, context, layer);
        } else if (name == "image") {
            lacking_->insert("embedded pictures");
        } else {
            lacking_->insert(name == "text" ? name : "<" + name + ">");
        }
    }

    /// By a clip path's shapes, or by a mask's brightness.
    void cut_out(Image& image, const SvgElement* stencil, Context context) {
        if (stencil == nullptr) {
            return;
        }
        if ((*stencil)["clipPathUnits"] + (*stencil)["maskContentUnits"] == "objectBoundingBox") {
            lacking_->insert("<" + stencil->name + "> in objectBoundingBox units");
            return;
        }
        context.style = {{"stroke", "none"}};
        context.is_clip = stencil->name == "clipPath";
        enter(*stencil, context);
        Layer cover{Image(image.size())};
        paint_children(*stencil, context, cover);
        const bool by_alpha = (*stencil)["mask-type"] == "alpha";
        const std::span<const Rgba> shades = cover.flat().pixels();
        for (std::size_t i = 0; i < shades.size(); ++i) {
            const Rgba shade = shades[i];
            const double light =
                by_alpha ? 255 : 0.2126 * shade.r + 0.7152 * shade.g + 0.0722 * shade.b;
            image.pixels()[i].a =
                channel_level(image.pixels()[i].a * shade.a * light / (255 * 255 * 255));
        }
    }

    Vec2 page_;
    std::set<std::string>* lacking_;
    std::map<std::string, const SvgElement*> by_id_;
    std::set<std::string> tried_;  ///< Colours.
    std::size_t bytes_ = 0;
    int layers_ = 0;
    int gradients_ = 0;
};

}  // namespace

Picture decode_plain_svg(const Request& request) {
    std::set<std::string> lacking;
    const SvgElement root = styled_svg(request, lacking);
    Vec2 page(length_of(root["width"], 0), length_of(root["height"], 0));
    page = page.x > 0 && page.y > 0 ? page : view_box_of(root, {}).size();
    refuse_if(
        page == Vec2(0),
        "the drawing has no size, and so no visible pixel; give it a viewBox, or export it as PNG");
    Layer layer{svg_canvas(page, request)};
    const Vec2 scale = Vec2(layer.image.size()) / page;
    Painter(root, page, lacking)
        .paint(root,
               {{{"stroke", "none"}},
                fmt::format("scale({} {})", scale.x, scale.y) + fitting(root, page)},
               layer);
    Picture picture{std::move(layer.flat())};
    own_up_to(lacking, request, picture);
    return picture;
}

}  // namespace shatterbox
