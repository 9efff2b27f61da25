#include "image/decoders/svg/svg.hpp"

#include <expat.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "platform/names.hpp"

namespace shatterbox {
namespace {

constexpr std::size_t kMaxDepth = 256;  // Both ways recurse, and would run out of stack.
constexpr std::size_t kMaxTextBytes = std::size_t{128} << 20U;
constexpr const char* kNotADrawing = "it is a web page or other markup; save the picture itself";

std::string plain_name(const std::string& name) {
    const std::string prefix = name.starts_with("http://www.w3.org/XML/") ? "xml:" : "";
    const bool is_ours =
        has_signature(name, "http://www.w3.org/2000/svg |http://www.w3.org/1999/xlink ");
    return is_ours || !prefix.empty() ? prefix + name.substr(name.find(' ') + 1) : name;
}

struct Walk {
    const SvgVisitor& visitor;
    std::size_t depth = 0;
    bool has_started = false;
    std::string encoding{};  ///< If expat lacks it.
    std::exception_ptr fault{};
};

void on_start(void* data, const char* name, const char** pairs) {
    auto& walk = *static_cast<Walk*>(data);
    try {
        if (walk.fault) {
            return;
        }
        refuse_if(walk.depth == 0 && plain_name(name) != "svg", kNotADrawing);
        refuse_if(walk.depth++ > kMaxDepth, "its elements are nested too deep; export it as PNG");
        walk.has_started = true;
        Attributes given;
        for (; *pairs != nullptr; pairs += 2) {
            given[plain_name(pairs[0])] = pairs[1];
        }
        std::erase_if(given, [](const auto& pair) { return has_within(pair.first, " "); });
        walk.visitor.start(plain_name(name), std::move(given));
    } catch (const std::exception&) {
        walk.fault = std::current_exception();
    }
}

void on_end(void* data, const char* /*name*/) {
    if (auto& walk = *static_cast<Walk*>(data); !walk.fault) {
        --walk.depth;
        walk.visitor.end();
    }
}

void on_text(void* data, const char* text, int length) {
    if (auto& walk = *static_cast<Walk*>(data); !walk.fault) {
        walk.visitor.text({text, static_cast<std::size_t>(length)});
    }
}

int on_encoding(void* data, const char* name, XML_Encoding* /*table*/) {
    static_cast<Walk*>(data)->encoding = name;
    return XML_STATUS_ERROR;
}

std::uint64_t line_of(XML_Parser parser) {
#if XML_MAJOR_VERSION == 2 && XML_MINOR_VERSION < 9
    return XML_GetCurrentLineNumber(parser);
#else
    return XML_GetCurrentLineNumber64(parser);
#endif
}

}  // namespace

std::string unpacked_svg(std::string_view bytes) {
    std::string xml(bytes.starts_with("\x1f\x8b") ? inflated(bytes, kMaxTextBytes, true) : bytes);
    refuse_if(xml.size() > kMaxTextBytes, "the drawing has over 128 MiB of text; export it as PNG");
    return xml.erase(0, xml.find_first_not_of(" \t\r\n"));  // XML allows none before its heading.
}

// expat reads no other file, and stops entities from multiplying.
void walk_svg(const std::string& xml, const SvgVisitor& visitor, const char* encoding) {
    const Owned<XML_ParserStruct, XML_ParserFree> parser(XML_ParserCreateNS(encoding, ' '));
    Walk walk{visitor};
    XML_SetUserData(parser.get(), &walk);
    XML_SetElementHandler(parser.get(), on_start, on_end);
    XML_SetCharacterDataHandler(parser.get(), on_text);
    XML_SetUnknownEncodingHandler(parser.get(), on_encoding, &walk);
    XML_Parse(parser.get(), xml.data(), static_cast<int>(xml.size()), 1);
    if (walk.fault) {
        std::rethrow_exception(walk.fault);
    }
    if (const XML_Error error = XML_GetErrorCode(parser.get());
        error == XML_ERROR_UNKNOWN_ENCODING && encoding == nullptr) {
        const std::unique_ptr<char, decltype(&SDL_free)> utf8(
            SDL_iconv_string("UTF-8", walk.encoding.c_str(), xml.c_str(), xml.size() + 1),
            SDL_free);
        // Its ASCII reads the same as Latin-1, and that is all that shapes have.
        walk_svg(utf8 ? utf8.get() : xml, visitor, utf8 ? "UTF-8" : "ISO-8859-1");
    } else if (!walk.has_started || walk.depth > 0) {
        refuse_if(folded(xml.substr(0, 14)) == "<!doctype html", kNotADrawing);
        ensure_whole(error != XML_ERROR_NO_ELEMENTS && error != XML_ERROR_UNCLOSED_TOKEN &&
                     error != XML_ERROR_PARTIAL_CHAR && error != XML_ERROR_UNCLOSED_CDATA_SECTION);
        ensure(false, fmt::format("line {}: {}", line_of(parser.get()), XML_ErrorString(error)));
    }
}

Image svg_canvas(Vec2 extent, const Request& request) {
    const double side = std::max(extent.x, extent.y);
    if (extent.x > 0 && extent.y > 0 && std::isfinite(side)) {
        const Pixel size(glm::round(extent / side * std::clamp(side, kLeastSvgSide, kMostSvgSide)));
        return Image(request.check(std::max(size.x, 1), std::max(size.y, 1)));
    }
    return Image({1, 1});
}

void own_up_to(const std::set<std::string>& lacking, const Request& request, Picture& picture) {
    const auto lack = fmt::format("these cannot be drawn as meant: {}", fmt::join(lacking, ", "));
    refuse_if(request.depth == 0 && !picture.image.shows_anything(),
              "the drawing has no visible pixel" +
                  (lacking.empty() ? "" : "; " + lack + ". Export it as PNG"));
    if (!lacking.empty()) {
        picture.warnings.push_back(lack + ". Convert them to outlines, or export it as PNG");
    }
}

}  // namespace shatterbox
