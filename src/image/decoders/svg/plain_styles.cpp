// SDL2_image has only the last rule for an element's first class, so CSS is applied here.

#include "image/decoders/svg/svg.hpp"

namespace shatterbox {
namespace {

constexpr std::size_t kMaxElements = 200'000;
constexpr std::string_view kSpace = " \t\r\n";

std::string trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(kSpace)));
    return std::string(text.substr(0, text.find_last_not_of(kSpace) + 1));
}

void declare(std::string_view declarations, Attributes& to) {
    for (const std::string_view each : split(declarations, ';')) {
        if (const std::size_t colon = each.find(':'); colon != std::string_view::npos) {
            to[trimmed(each.substr(0, colon))] =
                trimmed(each.substr(colon + 1, each.find('!') - colon - 1));
        }
    }
}

std::string without_comments(std::string_view css) {
    std::string rest;
    for (std::size_t start = 0; (start = css.find("/*")) != std::string_view::npos;) {
        rest += css.substr(0, start);
        css.remove_prefix(std::min(css.size() - 2, css.find("*/", start + 2)) + 2);
    }
    return rest.append(css);
}

/// By a selector of one part: each of its rules' place in the sheet, and what that declares.
using Rules = std::map<std::string, std::map<std::size_t, Attributes>>;

Rules rules_of(const std::string& css, std::set<std::string>& lacking) {
    constexpr std::size_t kMaxRules = 5000;
    Rules rules;
    std::size_t count = 0;
    for (std::size_t start = 0, open = 0; (open = css.find('{', start)) != std::string::npos;) {
        std::size_t end = open + 1;
        for (int depth = 1; depth > 0 && end < css.size(); ++end) {
            depth += static_cast<int>(css[end] == '{') - static_cast<int>(css[end] == '}');
        }
        const std::string selectors = trimmed(std::string_view(css).substr(start, open - start));
        for (const std::string_view each : split(selectors, ',')) {
            const std::string selector = trimmed(each);
            if (selector.find_first_of(" \t\r\n.#:>+~[", 1) == std::string::npos &&
                !selectors.starts_with('@') && ++count <= kMaxRules) {
                declare(std::string_view(css).substr(open + 1, end - open - 2),
                        rules[selector][open]);
            } else if (!has_within(selectors, "dark") && !has_within(selectors, "print")) {
                lacking.insert("CSS rules that are not for one name, class or id");
            }
        }
        start = end;
    }
    return rules;
}

void style_by(const Rules& rules, SvgElement& element) {
    const auto apply_those_of = [&](const std::set<std::string>& selectors) {
        std::map<std::size_t, const Attributes*> in_order;
        for (const std::string& selector : selectors) {
            if (const auto found = rules.find(selector); found != rules.end()) {
                for (const auto& [place, declared] : found->second) {
                    in_order[place] = &declared;
                }
            }
        }
        for (const auto& [place, declared] : in_order) {
            for (const auto& [key, value] : *declared) {
                element.attributes[key] = value;
            }
        }
    };
    const std::string names = element["class"];
    std::set<std::string> classes;
    for (const std::string_view name : split(names, ' ')) {
        classes.insert("." + trimmed(name));
    }
    for (const auto& selectors : {{"*"}, {element.name}, classes, {"#" + element["id"]}}) {
        apply_those_of(selectors);
    }
    declare(element["style"], element.attributes);
    for (SvgElement& child : element.children) {
        style_by(rules, child);
    }
}

}  // namespace

SvgElement styled_svg(const Request& request, std::set<std::string>& lacking) {
    std::vector<SvgElement> open(1);
    std::string css;
    std::size_t count = 0;
    const auto start = [&](const std::string& name, Attributes attributes) {
        refuse_if(++count > kMaxElements, "the drawing has too many elements; export it as PNG");
        open.push_back({name, std::move(attributes)});
    };
    const auto end = [&] {
        open[open.size() - 2].children.push_back(std::move(open.back()));
        open.pop_back();
    };
    const std::string xml = unpacked_svg(request.bytes);
    walk_svg(xml, {start, [&](auto text) { css += open.back().name == "style" ? text : ""; }, end});
    if (has_within(xml, "<?xml-stylesheet") || has_within(css, "@import")) {
        lacking.insert(kLinksToFiles);
    }
    SvgElement root = std::move(open.front().children.front());
    style_by(rules_of(without_comments(css), lacking), root);
    return root;
}

}  // namespace shatterbox
