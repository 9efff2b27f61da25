#include "image/decoders/svg/plain_lengths.hpp"

#include <fmt/core.h>

#include <charconv>

namespace shatterbox {

double length_of(std::string_view text, double whole) {
    constexpr double kInch = kCssPixelsPerInch;
    const std::map<std::string_view, double> units{
        {"%", whole / 100}, {"cm", kInch / 2.54}, {"em", 12},        {"in", kInch},
        {"pc", kInch / 6},  {"mm", kInch / 25.4}, {"pt", kInch / 72}};
    double number = 0;
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
    const auto unit = units.find(text.substr(end - text.data()));
    return fault != std::errc() ? whole : number * (unit != units.end() ? unit->second : 1);
}

Bounds view_box_of(const SvgElement& element, Vec2 otherwise) {
    std::string text = element["viewBox"];
    std::ranges::replace_if(text, [](char letter) { return letter == ',' || letter < ' '; }, ' ');
    std::vector<double> box;
    for (const std::string_view word : split(text, ' ')) {
        box.insert(box.end(), word.empty() ? 0 : 1, parse_number(word).value_or(0));
    }
    return box.size() == 4 && box[2] > 0 && box[3] > 0
               ? Bounds{{box[0], box[1]}, {box[0] + box[2], box[1] + box[3]}}
               : Bounds{{}, otherwise};
}

std::string fitting(const SvgElement& element, Vec2 size) {
    const Bounds box = view_box_of(element, size);
    const std::string way = element["preserveAspectRatio"];
    const auto share = [&](const std::string& axis) {
        return has_within(way, axis + "Min") ? 0 : 0.5 + 0.5 * has_within(way, axis + "Max");
    };
    Vec2 scale = size / box.size();
    if (!has_within(way, "none")) {
        scale = Vec2(has_within(way, "slice") ? std::max(scale.x, scale.y)
                                              : std::min(scale.x, scale.y));
    }
    const Vec2 shift = (size - box.size() * scale) * Vec2(share("x"), share("Y")) - box.min * scale;
    return fmt::format(" matrix({} 0 0 {} {} {})", scale.x, scale.y, shift.x, shift.y);
}

}  // namespace shatterbox
