#include "ui/widgets/drawing.hpp"

#include "ui/widgets/imgui_versions.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {
namespace {

/// Leaves out points too close to the one before to be seen.
std::vector<ImVec2> on_screen(const Polyline& line, const Projective& to_screen) {
    constexpr double kVisibleStep = 0.7;
    std::vector<ImVec2> points;
    for (const Vec2& point : line) {
        const Vec2 mapped = to_screen(point);
        if (points.empty() || &point == &line.back() ||
            glm::distance(mapped, from_imgui(points.back())) > kVisibleStep) {
            points.push_back(to_imgui(mapped));
        }
    }
    return points;
}

}  // namespace

void draw_mask(const RunMask& mask, const Projective& to_screen, Rgba colour) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const double pad = std::max(0.0, (1.2 / glm::length(to_screen.top.x_axis) - 1) / 2);
    const ImVec2 plain = ImGui::GetFontTexUvWhitePixel();
    for (const Run& run : mask) {
        const auto corner = [&](double x, double y) { return to_imgui(to_screen({x, run.y + y})); };
        list.PrimReserve(6, 4);
        list.PrimQuadUV(corner(run.x0 - pad, -pad), corner(run.x1 + pad, -pad),
                        corner(run.x1 + pad, 1 + pad), corner(run.x0 - pad, 1 + pad), plain, plain,
                        plain, plain, to_imgui(colour));
    }
}

void draw_area(const RunMask& mask, const Projective& to_screen, Rgba colour, unsigned texture,
               const Affine& to_texture) {
    if (mask.empty()) {
        return;
    }
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const int top = mask.front().y;
    const int bottom = mask.back().y + 1;
    const double row_height = glm::length(to_screen.around({mask.front().x0, top}).y_axis) *
                              ImGui::GetIO().DisplayFramebufferScale.y;
    const int rows = static_cast<int>(std::clamp<double>(1 / row_height, 1, bottom - top));
    if (texture != 0) {
        push_texture(list, texture);
    }
    for (const Run& run : mask) {
        if ((run.y - top) % rows != rows / 2) {
            continue;
        }
        const int first = run.y - rows / 2;
        const int last = std::min(first + rows, bottom);
        const std::array<Vec2, 4> corners{Vec2(run.x0, first), Vec2(run.x1, first),
                                          Vec2(run.x1, last), Vec2(run.x0, last)};
        const auto at = [&](int corner) { return to_imgui(to_screen(corners[corner])); };
        const auto uv = [&](int corner) {
            return texture != 0 ? to_imgui(to_texture(corners[corner]))
                                : ImGui::GetFontTexUvWhitePixel();
        };
        list.PrimReserve(6, 4);
        list.PrimQuadUV(at(0), at(1), at(2), at(3), uv(0), uv(1), uv(2), uv(3), to_imgui(colour));
    }
    if (texture != 0) {
        pop_texture(list);
    }
}

void draw_line(const Polyline& line, bool closed, const Projective& to_screen, Rgba colour,
               float width) {
    constexpr std::size_t kMaxPoints = 8000;  // One ImGui line must fit 16-bit indices.
    std::vector<ImVec2> points = on_screen(line, to_screen);
    if (closed) {
        points.push_back(points.front());
    }
    for (std::size_t first = 0; first + 1 < points.size(); first += kMaxPoints - 1) {
        const auto count = static_cast<int>(std::min(kMaxPoints, points.size() - first));
        ImGui::GetBackgroundDrawList()->AddPolyline(&points[first], count, to_imgui(colour), 0,
                                                    width);
    }
}

void draw_marked_lines(const std::vector<Polyline>& lines, const Projective& to_screen,
                       Rgba colour) {
    for (const Polyline& line : lines) {
        draw_line(line, false, to_screen, with_alpha(kInk, 190), 3.5F);
    }
    for (const Polyline& line : lines) {
        draw_line(line, false, to_screen, colour, 1.3F);
    }
}

void draw_disc(Vec2 centre, double radius, Rgba colour) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddCircleFilled(to_imgui(centre), static_cast<float>(radius),
                         to_imgui(with_alpha(colour, 28)));
    list.AddCircle(to_imgui(centre), static_cast<float>(radius), to_imgui(colour), 0, 1.5F);
}

void draw_handle(Vec2 centre) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddCircleFilled(to_imgui(centre), em(0.42F), to_imgui(kInk));
    list.AddCircleFilled(to_imgui(centre), em(0.3F), to_imgui(kAccent));
}

Bounds draw_label(const std::string& words, Vec2 corner, Rgba colour) {
    const Vec2 size = from_imgui(ImGui::CalcTextSize(words.c_str()));
    const Vec2 padding(em(0.7F), em(0.3F));
    corner = glm::min(corner, from_imgui(ImGui::GetIO().DisplaySize) - size - padding);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled(to_imgui(corner - padding), to_imgui(corner + size + padding),
                       to_imgui(with_alpha(kInk, 220)), em(0.8F));
    note_letters(words);
    list.AddText(to_imgui(glm::floor(corner)), to_imgui(colour), words.c_str());
    return {corner - padding, corner + size + padding};
}

void draw_convex(const Ring& ring, const Projective& to_screen, Rgba colour) {
    const std::vector<ImVec2> points = on_screen(ring, to_screen);
    ImGui::GetBackgroundDrawList()->AddConvexPolyFilled(
        points.data(), static_cast<int>(points.size()), to_imgui(colour));
}

}  // namespace shatterbox
