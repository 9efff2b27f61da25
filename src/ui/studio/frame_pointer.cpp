#include "ui/studio/frame_pointer.hpp"

#include <fmt/core.h>

#include "ui/widgets/drawing.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {

Vec2 FramePointer::kept_inside(Vec2 place) const {
    const Vec2 half = glm::max(box.size() / 2.0 - double{em(1)}, 0.0);
    return glm::clamp(place, box.centre() - half, box.centre() + half);
}

void FramePointer::draw_in_plane(const Polyline& line, Rgba colour) const {
    std::vector<Polyline> parts(1);
    for (const Vec2 point : line) {
        if (const std::optional<Vec2> seen = on_screen(point)) {
            parts.back().push_back(*seen);
        } else if (!parts.back().empty()) {
            parts.emplace_back();
        }
    }
    draw_marked_lines(parts, Affine(), colour);
}

void FramePointer::draw_caption(const std::string& words) const {
    const Vec2 corner(box.centre().x - ImGui::CalcTextSize(words.c_str()).x / 2,
                      box.max.y - em(1.8F));
    // It may be wider than an upright frame.
    ImGui::GetBackgroundDrawList()->PushClipRectFullScreen();
    draw_label(words, corner, kText);
    ImGui::GetBackgroundDrawList()->PopClipRect();
}

std::string words_for_angles(double right, double up) {
    return fmt::format("{:.0f}° {}, {:.0f}° {}", std::abs(right), right < 0 ? "left" : "right",
                       std::abs(up), up < 0 ? "down" : "up");
}

Polyline circle_about(Vec2 centre, double radius) {
    constexpr int kCorners = 64;
    Polyline ring;
    for (int i = 0; i <= kCorners; ++i) {
        ring.push_back(centre + direction(2 * kPi * i / kCorners) * radius);
    }
    return ring;
}

}  // namespace shatterbox
