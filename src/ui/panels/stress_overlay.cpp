#include "ui/panels/stress_overlay.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "play/stress_map.hpp"
#include "sim/model.hpp"
#include "ui/widgets/control_map.hpp"
#include "ui/widgets/drawing.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {
namespace {

constexpr double kLeastMarkedStress = 0.3;
constexpr std::size_t kMostMarkedPeaks = 3;
/// Of the largest loaded piece's size. Rubble that is being crushed would take all the marks.
constexpr double kLeastMarkedSize = 0.3;

struct StressPeak {
    double share = 0;
    Vec2 at{};        ///< On the screen.
    double size = 0;  ///< Metres across its piece.
};

bool is_loaded(const Piece& piece) {
    return piece.body && piece.strain && piece.strain->field;
}

StressPeak peak_of(const StressField& field, const Projective& to_screen, double size) {
    const auto worst = std::ranges::max_element(field.cells, {}, &CellStress::worst);
    return {worst->worst(), to_screen(field.grid->cells()[worst - field.cells.begin()].centroid),
            size};
}

void mark_peaks(std::vector<StressPeak> peaks) {
    if (peaks.empty()) {
        return;
    }
    const double least_size =
        kLeastMarkedSize * std::ranges::max(peaks, {}, &StressPeak::size).size;
    const Bounds window{Vec2(0), from_imgui(ImGui::GetIO().DisplaySize)};
    std::ranges::sort(peaks, std::greater(), &StressPeak::share);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    std::vector<Vec2> marked;
    for (const StressPeak& peak : peaks) {
        const auto is_near = [&](Vec2 other) { return glm::distance(other, peak.at) < em(4); };
        if (peak.share < kLeastMarkedStress || peak.size < least_size ||
            marked.size() == kMostMarkedPeaks || !window.overlaps({peak.at, peak.at}) ||
            std::ranges::any_of(marked, is_near)) {
            continue;
        }
        marked.push_back(peak.at);
        list.AddCircle(to_imgui(peak.at), em(0.8F), to_imgui(with_alpha(kInk, 190)), 0, 3.5F);
        list.AddCircle(to_imgui(peak.at), em(0.8F), to_imgui(kText), 0, 1.5F);
        draw_label(fmt::format("{:.0f}%", std::floor(100 * std::min(peak.share, 1.0))),
                   peak.at + Vec2(em(1.5F), em(-1.9F)), kText);
    }
}

void draw_colour_scale(const Bounds& bar) {
    constexpr int kSteps = 50;
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const auto x_of = [&](double share) { return std::lerp(bar.min.x, bar.max.x, share); };
    for (int step = 0; step < kSteps; ++step) {
        const double from = 1.0 * step / kSteps;
        const double to = (step + 1.0) / kSteps;
        const ImU32 left = to_imgui(with_alpha(stress_colour(from), 255));
        const ImU32 right = to_imgui(with_alpha(stress_colour(to), 255));
        list.AddRectFilledMultiColor(to_imgui(Vec2(x_of(from), bar.min.y)),
                                     to_imgui(Vec2(x_of(to), bar.max.y)), left, right, right, left);
    }
    for (const auto& [share, words] : {std::pair(0.0, "0"), {0.5, "50%"}, {1.0, "breaks"}}) {
        const Vec2 corner(x_of(share) - share * ImGui::CalcTextSize(words).x, bar.max.y + em(0.2F));
        list.AddText(to_imgui(glm::floor(corner)), to_imgui(kDimText), words);
    }
}

}  // namespace

const StressOverlay::Painting& StressOverlay::painting_of(
    const std::shared_ptr<const StressField>& field) {
    const auto [entry, is_new] = paintings_.try_emplace(field);
    if (is_new) {
        const StressMap map = stress_map_of(*field);
        entry->second.picture.set(map.image);
        entry->second.to_picture = map.to_image;
    }
    return entry->second;
}

void StressOverlay::draw(const Stage& stage, const View& view, double progress) {
    std::erase_if(paintings_, [](const auto& entry) { return entry.first.expired(); });
    if (stage.settings()[Setting::Stress] == 0) {
        return;
    }
    std::vector<StressPeak> peaks;
    for (const Piece& piece : stage.pieces()) {
        if (is_loaded(piece)) {
            const Projective to_screen = view.world_to_screen() * piece.placement_at(progress);
            const Painting& painting = painting_of(piece.strain->field);
            draw_area(piece.shape->solid, to_screen, {255, 255, 255, 255},
                      painting.picture.texture(), painting.to_picture);
            peaks.push_back(peak_of(*piece.strain->field, to_screen, stage.size_of(piece)));
        } else if (is_structure(stage, piece)) {  // It is in the air, or far from breaking.
            draw_area(piece.shape->solid, view.world_to_screen() * piece.placement_at(progress),
                      stress_colour(0));
        }
    }
    mark_peaks(std::move(peaks));
}

void draw_stress_legend(const Stage& stage, const Bounds& area) {
    const Vec2 corner = glm::floor(area.min + Vec2(em(1.5F), em(1.1F)));
    if (stage.settings()[Setting::Stress] == 0) {
        name_area("No stress",
                  draw_label("Stress is off here, so there is none to show", corner, kText));
        return;
    }
    const char* title = "Stress";
    if (std::ranges::none_of(stage.pieces(), is_loaded)) {
        title = stage.tick() == 0 ? "Stress shows once time runs" : "Stress: no load to speak of";
    }
    const Bounds box{corner - Vec2(em(0.7F), em(0.4F)), corner + Vec2(em(12.7F), em(3.5F))};
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled(to_imgui(box.min), to_imgui(box.max), to_imgui(with_alpha(kInk, 220)),
                       em(0.5F));
    list.AddText(to_imgui(corner), to_imgui(kText), title);
    draw_colour_scale({corner + Vec2(0, em(1.3F)), corner + Vec2(em(12), em(1.9F))});
    name_area("Stress legend", box);
}

}  // namespace shatterbox
