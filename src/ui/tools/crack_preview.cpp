#include "ui/tools/crack_preview.hpp"

#include <fmt/core.h>

#include "play/blows.hpp"
#include "ui/widgets/control_map.hpp"
#include "ui/widgets/drawing.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {
namespace {

constexpr Rgba kKnockedOut{255, 120, 40, 150};
constexpr Rgba kOldCrack{110, 200, 255, 255};

/// Rounded down, so that a piece that still holds never reads 100%.
int percent_of(double power) {
    return static_cast<int>(std::floor(100 * power + 0.1));
}

/// The power that the piece has taken, and after that in a paler colour what the strike adds.
void draw_power_bar(const StrikeForecast& forecast, const Bounds& box) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const auto fill = [&](double share, Rgba colour) {
        list.AddRectFilled(to_imgui(box.min),
                           to_imgui(Vec2(std::lerp(box.min.x, box.max.x, share), box.max.y)),
                           to_imgui(colour), em(0.2F));
    };
    const Bounds rim = box.grown(em(0.15F));
    list.AddRectFilled(to_imgui(rim.min), to_imgui(rim.max), to_imgui(with_alpha(kInk, 220)),
                       em(0.35F));
    fill(1, with_alpha(kDimText, 90));
    fill(forecast.power_after, kText);
    if (forecast.power_before > 0) {
        fill(forecast.power_before, kOldCrack);
    }
}

std::string words_for(const StrikeForecast& forecast) {
    using enum StrikeForecast::Fate;
    switch (forecast.fate) {
        case Cracked:
            return fmt::format("Only cracks it: from {}% to {}%", percent_of(forecast.power_before),
                               percent_of(forecast.power_after));
        case Holed:
            return "Knocks out only a part";
        case Broken:
            return forecast.power_before > 0 ? "This one breaks it" : "";
        case Unharmed:
            break;
    }
    return "";
}

}  // namespace

const StrikeForecast& CrackPreview::forecast(const Stage& stage, const Hit& hit) {
    const Piece& piece = stage.pieces()[hit.piece];
    const Object& object = stage.object_of(piece);
    if (Key key{piece.shape, piece.damage, hit.pixel, object.resolve(stage.settings()),
                object.definition().metres_per_pixel()};
        key != key_) {
        key_ = std::move(key);
        forecast_ = forecast_strike(stage, hit, stage.settings());
    }
    return forecast_;
}

void CrackPreview::draw_cracks(const Stage& stage, const Hit& hit, const Pointer& pointer) {
    const Piece& piece = stage.pieces()[hit.piece];
    const StrikeForecast& coming = forecast(stage, hit);
    const Projective to_screen =
        pointer.view.world_to_screen() * piece.placement_at(pointer.progress);
    draw_area(coming.knocked_out, to_screen, kKnockedOut);
    draw_marked_lines(coming.borders, to_screen);
    draw_marked_lines(coming.new_cracks, to_screen);
    if (piece.damage) {
        draw_marked_lines(piece.damage->paths(), to_screen, kOldCrack);
    }
}

void CrackPreview::draw_words(const Stage& stage, const Hit& hit, const Pointer& pointer) {
    if (is_whole_blow(stage.settings())) {
        return;
    }
    const StrikeForecast& coming = forecast(stage, hit);
    const std::string words = stage.settings()[Setting::Power] == 0
                                  ? "Power is 0, so this only taps it"
                                  : words_for(coming);
    if (words.empty()) {
        return;
    }
    // The words keep clear of a hole, unless that fills much of the view.
    const double lift = coming.fate == StrikeForecast::Fate::Holed
                            ? std::min<double>(em(8), 1.2 * stage.settings()[Setting::Reach] *
                                                          pointer.view.pixels_per_metre)
                            : 0;
    const Bounds box = draw_label(words, pointer.screen + Vec2(em(1), em(-3) - lift), kText);
    name_area(words, box);
    if (stage.settings()[Setting::Power] < 1 && coming.power_after > 0) {
        draw_power_bar(coming, {{box.min.x + em(0.5F), box.max.y + em(0.25F)},
                                {box.max.x - em(0.5F), box.max.y + em(0.65F)}});
    }
}

}  // namespace shatterbox
