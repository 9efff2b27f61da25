// Writes a drawing anew for librsvg.

#include <fmt/core.h>
#include <fontconfig/fontconfig.h>
#include <glib.h>

#include "image/decoders/svg/svg.hpp"
#include "platform/names.hpp"
#include "platform/uri.hpp"

namespace shatterbox {
namespace {

constexpr int kMaxEmbedding = 4;
/// And all the steps of filters, but for feDropShadow.
constexpr std::string_view kDrawn =
    " a circle clipPath defs ellipse filter g image line linearGradient marker mask path pattern"
    " polygon polyline radialGradient rect stop style svg switch symbol text tref tspan use ";

/// The CSS that librsvg 2.54 ignores. Figma gives a plain colour before each wide one.
constexpr const char* kIgnoredCss = R"(
    (?<![\w-]) ([\w-]+):[^;:]*;\s*\1:\s*color\( (*SKIP)(*FAIL) | (?<![\w-]) (?|
      ( (?:var|calc|min|max|clamp|color|color-mix|hwb|(?:ok)?l(?:ab|ch)|conic-gradient) \( )
    | ( vector-effect | transform-(?:origin|box) | backdrop-filter | mask-image | text-shadow
      | text-transform | word-spacing | textLength | pathLength | (?:dominant|alignment)-baseline
      | rotate | translate | background(?:-color|-image)? | animation(?:-name)? ) \s*:\s*+
      (?! (?:none|auto|normal|baseline|alphabetic|transparent|(?:0(?:px)?\s*)+) \s*[;}] )
    | ( clip-path ) \s*:\s*+ (?!url|none) | ( plus-lighter|plus-darker|pixelated ) | [\d.]+(rem|vw|vh)\b
    | ( @(?:font-face|import|supports|layer) | @media (?![^{]*(?:dark|print)) ) )
    | ( :(?:is|where|has|hover) ) \b | url\( \s*+ (?:&\w+;)?+ (?!\#|data:) )";
constexpr const char* kNestedRule = R"((?:^|[};]) [^@{};]++ \{ [^{}]*+ \{)";
constexpr const char* kVariable = R"(@media[^{]*dark[^{]*(\{(?:[^{}]++|(?1))*\}) (*SKIP)(*FAIL)
    | (--[\w-]+) \s*:\s* ((?:&\w+;|[^;}])*))";
constexpr const char* kChoice = R"(\b (var|light-dark) \( \s*
    ((?:[^(),<>"]++|(\((?:[^()<>"]++|(?3))*\)))*) ,? \s* ((?:[^()<>"]++|(?3))*) \))";
constexpr const char* kFonts = R"((?<![\w-]) font-family \s*:\s*+
    (?! (?:sans|serif|monospace|cursive|fantasy|system-ui|inherit|ui) \b ) (([^,;}]+) [^;}]*))";

using Groups = std::array<std::string, 5>;

/// With what `replace` makes of each match's groups in its place.
template <class Replace>
std::string replaced(const std::string& text, const char* pattern, Replace replace) {
    const auto flags = static_cast<GRegexCompileFlags>(G_REGEX_EXTENDED | G_REGEX_RAW);
    const Owned<GRegex, g_regex_unref> regex(g_regex_new(pattern, flags, {}, nullptr));
    const auto each = [](const GMatchInfo* match, GString* to, gpointer call) -> gboolean {
        const Owned<gchar*, g_strfreev> found(g_match_info_fetch_all(match));
        Groups groups;
        std::copy_n(found.get(), g_strv_length(found.get()), groups.begin());
        return g_string_append(to, (*static_cast<Replace*>(call))(groups).c_str())->len > 1U << 28U;
    };
    const Owned<gchar, g_free> result(
        g_regex_replace_eval(regex.get(), text.c_str(), -1, 0, {}, each, &replace, nullptr));
    return result ? result.get() : text;
}

/// Puts in each light colour, and the value of each variable that has just one.
std::string with_plain_values(std::string text, const std::string& css) {
    std::map<std::string, std::set<std::string>> values;
    replaced(css, kVariable, [&](const Groups& is) { return *values[is[2]].insert(is[3]).first; });
    for (int step = 0; step < 4 && (has_within(text, "var(") || has_within(text, "-dark("));
         ++step) {
        text = replaced(text, kChoice, [&](const Groups& call) {
            const std::set<std::string>& known =
                call[1] == "var" ? values[call[2]] : std::set{call[2]};
            const std::string& otherwise = known.empty() && !call[4].empty() ? call[4] : call[0];
            return known.size() == 1 && known.begin()->size() < 999 ? *known.begin() : otherwise;
        });
    }
    return text;
}

bool has_font(std::string_view family) {
    const Owned<FcPattern, FcPatternDestroy> wanted(
        FcPatternBuild(nullptr, FC_FAMILY, FcTypeString, folded(family).c_str(), nullptr));
    return Owned<FcFontSet, FcFontSetDestroy>(FcFontList({}, wanted.get(), {}))->nfont > 0;
}

std::string escaped(const std::string& text) {
    return Owned<gchar, g_free>(g_markup_escape_text(text.c_str(), -1)).get();
}

struct Rewriter {
    const Request& request;
    std::set<std::string>& lacking;
    Picture& picture;
    std::string text{};
    std::string css{};                ///< Style sheets, and attributes as `name:value;`.
    std::vector<std::string> open{};  ///< An element that is left out has no name.

    /// librsvg goes by a picture's label, has no limits, and leaves out what it cannot read.
    std::string embedded_anew(std::string_view link) {
        const std::string label = folded(link.substr(0, link.find(',')));
        refuse_if(!label.starts_with("data:") || request.depth >= kMaxEmbedding,
                  "the drawing links to another picture, and links are not followed; embed that "
                  "picture or export the drawing as PNG");
        std::string bytes = without_percent_codes(link.substr(link.find(',') + 1));
        if (gsize length = 0; label.ends_with("base64") && bytes.size() > 1) {
            g_base64_decode_inplace(bytes.data(), &length);
            bytes.resize(length);
        }
        Picture inner;
        try {
            inner = decode_by_content({bytes, request.max_pixels, 0, request.depth + 1});
        } catch (const Truncated&) {
            ensure(false, "a picture in it is truncated");
        } catch (const Refused& refusal) {
            refuse_if(true, std::string("of a picture in the drawing, ") + refusal.what());
        }
        std::ranges::move(inner.warnings, std::back_inserter(picture.warnings));
        const bool is_plain_photo = bytes.starts_with("\xff\xd8") && bytes.ends_with("\xff\xd9") &&
                                    inner.profile.empty() && inner.orientation <= 1;
        bytes = is_plain_photo ? bytes : encode_png(inner.image, PngEffort::Quick);
        const Owned<gchar, g_free> digits(g_base64_encode(unsigned_data(bytes), bytes.size()));
        return fmt::format("data:image/{};base64,{}", is_plain_photo ? "jpeg" : "png",
                           digits.get());
    }

    std::string mended(const std::string& element, const std::string& key,
                       const std::string& value) {
        const bool links = key == "href" && element != "a" && !folded(value.substr(0, 99)).empty();
        if (links && (element == "image" || (element == "feImage" && value.starts_with("data:")))) {
            return embedded_anew(value);
        }
        if (links && !value.starts_with('#')) {
            lacking.insert(kLinksToFiles);
        } else if (has_signature(element + " " + key + " ",
                                 "text ? |text d? |tspan ? |tspan d? ") &&
                   folded(value).find_first_of(" ,") != std::string::npos) {
            lacking.insert("a position for each letter");
        } else if (!has_signature(key + " ", "d |id |points |href |content |data-|aria-")) {
            css += fmt::format("{}:{};", key, escaped(value));
        }
        return escaped(value);
    }

    /// The steps that the standard defines it by.
    void write_shadow(Attributes given, const std::string& all) {
        given.merge(Attributes{{"dx", "2"}, {"dy", "2"}, {"stdDeviation", "2"}, {"result", "a-"}});
        text += fmt::format(
            "<feOffset {} result='in-'/><feGaussianBlur stdDeviation='{}'/>"
            "<feOffset dx='{}' dy='{}' result='b-'/><feFlood{}/>"
            "<feComposite in2='b-' operator='in'/><feMerge color-interpolation-filters='sRGB' "
            "result='{}'><feMergeNode/><feMergeNode in='in-'/></feMerge>",
            given.contains("in") ? "in='" + given["in"] + "'" : "", given["stdDeviation"],
            given["dx"], given["dy"], all, given["result"]);
    }

    void write_element(const std::string& name, Attributes given) {
        std::string all = open.size() == 1 ? " xmlns='http://www.w3.org/2000/svg'" : "";
        given.erase(name == "g" ? "requiredFeatures" : "");  // Hides draw.io's plea for a browser.
        for (auto& [key, value] : given) {
            value = mended(name, key, value);
            all += fmt::format(R"( {}="{}")", key, value);
        }
        if (name == "feDropShadow") {
            write_shadow(given, all);
            return;
        }
        text += "<" + (open.back() = name) + all + ">";
        const std::size_t sides = given.count("width") + given.count("height");
        if ((name == "image" && sides == 1) || (name == "symbol" && sides > 0)) {
            lacking.insert("that sizing of <" + name + ">");
        }
    }

    void start(const std::string& name, Attributes given) {
        const bool is_shown = (open.empty() || !open.back().empty()) && !has_within(name, " ");
        open.emplace_back();
        if (is_shown && (name.starts_with("fe") || has_within(kDrawn, " " + name + " "))) {
            write_element(name, std::move(given));
        } else if (is_shown && !has_within(kUnseenElements, " " + name + " ") &&
                   !given.contains("requiredExtensions")) {  // That is Illustrator's own data.
            lacking.insert((name == "textPath" ? "text on a path <" : "<") + name + ">");
        }
    }

    void add_text(std::string_view words) {
        text += open.back().empty() ? "" : escaped(std::string(words));
        css += open.back() == "style" ? escaped(std::string(words)) : "";
    }

    void end() {
        text += open.back().empty() ? "" : "</" + open.back() + ">";
        open.pop_back();
    }
};

}  // namespace

std::string mended_svg(const Request& request, std::set<std::string>& lacking, Picture& picture) {
    const std::string xml = unpacked_svg(request.bytes);
    Rewriter rewriter{request, lacking, picture};
    walk_svg(xml, {std::bind_front(&Rewriter::start, &rewriter),
                   std::bind_front(&Rewriter::add_text, &rewriter),
                   std::bind_front(&Rewriter::end, &rewriter)});
    const bool links = has_within(xml, "<?xml-stylesheet") || has_within(xml, ":include ");
    const std::string css = with_plain_values(rewriter.css, rewriter.css) + (links ? " url(" : "");
    replaced(css, kIgnoredCss, [&](const Groups& found) {
        const std::string name = found[2] + found[3] + (found[2].ends_with('(') ? ")" : "");
        return *lacking.insert(name.empty() ? kLinksToFiles : name).first;
    });
    replaced(css, kNestedRule, [&](auto&) { return *lacking.insert("nested CSS rules").first; });
    std::string lettered = has_within(rewriter.text, "<text") ? css : "";
    lettered = replaced(lettered, R"(&\#?\w+;)", [](auto&) { return std::string(); });
    replaced(lettered, kFonts, [&, seen = std::set<std::string>()](const Groups& list) mutable {
        const bool is_new = seen.insert(list[1]).second;  // Fontconfig is slow to ask.
        const bool lacks = is_new && std::ranges::none_of(split(list[1], ','), has_font);
        return lacks ? *lacking.insert("the font " + list[2]).first : "";
    });
    return with_plain_values(std::move(rewriter.text), rewriter.css);
}

}  // namespace shatterbox
