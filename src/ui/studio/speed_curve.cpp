#include "ui/studio/speed_curve.hpp"

#include <fmt/core.h>

#include "ui/widgets/control_map.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

/// The lane's top. Height goes as the root of the speed, which gives slow motion half of it.
constexpr double kTopSpeed = 4;
constexpr double kInset = 4;  ///< Points.
constexpr int kStep = 3;      ///< Points along a curve.
constexpr Rgba kCurve{120, 200, 255, 255};

double y_of(double speed, const Bounds& lane) {
    return std::lerp(lane.max.y - kInset, lane.min.y + kInset,
                     std::sqrt(std::min(1.0, speed / kTopSpeed)));
}

/// It snaps to 1.
double speed_at(double y, const Bounds& lane) {
    const double share =
        std::clamp((lane.max.y - kInset - y) / (lane.size().y - 2 * kInset), 0.0, 1.0);
    return std::abs(y - y_of(1, lane)) < 2 ? 1 : std::round(100 * kTopSpeed * share * share) / 100;
}

/// Across the lane. `speed_of` takes the clip's seconds.
template <class Speed>
std::vector<ImVec2> curve_of(const Director& director, const TimeAxis& axis, const Bounds& lane,
                             Speed speed_of) {
    std::vector<ImVec2> curve;
    for (int step = 0; step * kStep <= lane.size().x; ++step) {
        const double x = lane.min.x + step * kStep;
        curve.push_back(
            to_imgui(Vec2(x, y_of(speed_of(director.seconds_of(axis.frame_at(x))), lane))));
    }
    return curve;
}

/// All that there is of slow motion and pauses, those that were played included.
void draw_speed_of_take(const Director& director, const TimeAxis& axis, const Bounds& lane) {
    constexpr double kInstant = 0.01;  // Seconds.
    const std::vector<ImVec2> curve = curve_of(director, axis, lane, [&](double seconds) {
        const double ticks = director.schedule().moment_at(seconds + kInstant).tick -
                             director.schedule().moment_at(seconds).tick;
        return std::max(0.0, ticks) * kSecondsPerTick / kInstant;
    });
    ImGui::GetWindowDrawList()->AddPolyline(curve.data(), static_cast<int>(curve.size()),
                                            to_imgui(with_alpha(kAccent, 170)), 0, 1);
}

/// A first point has neighbours at full speed, or it would slow the whole clip.
std::size_t add_point(Ramp& ramp, Ramp::Point point) {
    constexpr double kEase = 0.4;  // Seconds.
    if (ramp.points.empty()) {
        ramp.points = {{std::max(0.0, point.seconds - kEase), 1}, {point.seconds + kEase, 1}};
    }
    const auto place =
        std::ranges::upper_bound(ramp.points, point.seconds, {}, &Ramp::Point::seconds);
    const auto index = static_cast<std::size_t>(place - ramp.points.begin());
    ramp.points.insert(place, point);
    return index;
}

}  // namespace

int TimeAxis::frame_at_mouse() const {
    return static_cast<int>(std::round(std::clamp(frame_at(ImGui::GetMousePos().x), 0.0, frames)));
}

void SpeedCurve::use_mouse(Director& director, const TimeAxis& axis, const Bounds& lane,
                           std::optional<std::size_t> hovered) {
    const Vec2 mouse = from_imgui(ImGui::GetMousePos());
    Ramp ramp = *director.shot().ramp;
    const double frame = std::clamp(axis.frame_at(mouse.x), 0.0, axis.frames);
    Ramp::Point point{
        std::min(kLongestClipSeconds - 1, std::round(100 * director.seconds_of(frame)) / 100),
        speed_at(mouse.y, lane)};
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && hovered) {
        ramp.points.erase(ramp.points.begin() + static_cast<std::ptrdiff_t>(*hovered));
    } else if (ImGui::IsItemActivated()) {
        dragged_ = hovered ? *hovered : add_point(ramp, point);
    } else if (!ImGui::IsItemActive()) {
        dragged_.reset();
    } else if (const std::size_t index = dragged_.value_or(ramp.points.size());
               index < ramp.points.size() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) {
        point.seconds = std::clamp(
            point.seconds, index > 0 ? ramp.points[index - 1].seconds : 0,
            index + 1 < ramp.points.size() ? ramp.points[index + 1].seconds : kLongestClipSeconds);
        ramp.points[index] = point;
        director.seek(static_cast<int>(frame));
    }
    if (ramp != *director.shot().ramp) {
        Preset changes;
        changes.shot.ramp = ramp;
        director.change(changes);
    }
}

void SpeedCurve::draw(Director& director, const TimeAxis& axis, const Bounds& lane) {
    ImGui::SetCursorScreenPos(to_imgui(lane.min));
    ImGui::InvisibleButton("speed curve", to_imgui(lane.size()));
    name_item("Speed lane");
    const Ramp& ramp = *director.shot().ramp;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(to_imgui(lane.min - kInset), to_imgui(lane.max + kInset), true);
    list.AddLine(to_imgui(Vec2(lane.min.x, y_of(1, lane))),
                 to_imgui(Vec2(lane.max.x, y_of(1, lane))), to_imgui(with_alpha(kDimText, 60)));
    const std::vector<ImVec2> curve =
        curve_of(director, axis, lane, [&](double seconds) { return ramp.speed_at(seconds); });
    for (const ImVec2 at : curve) {
        list.AddRectFilled(at,
                           to_imgui(Vec2(std::min<double>(at.x + kStep, lane.max.x), lane.max.y)),
                           to_imgui(with_alpha(kCurve, 26)));
    }
    list.AddPolyline(curve.data(), static_cast<int>(curve.size()), to_imgui(kCurve), 0, 1.6F);

    if (!director.shot().cues->empty()) {
        draw_speed_of_take(director, axis, lane);
    }

    std::optional<std::size_t> hovered;
    for (std::size_t i = 0; i < ramp.points.size(); ++i) {
        const Ramp::Point& point = ramp.points[i];
        const Vec2 at(axis.x_of(std::clamp(director.frame_of(point.seconds), 0.0, axis.frames)),
                      y_of(point.speed, lane));
        if (ImGui::IsItemHovered() &&
            glm::distance(at, from_imgui(ImGui::GetMousePos())) < em(0.7F)) {
            hovered = i;
        }
        const bool is_lit = dragged_ ? dragged_ == i : hovered == i;
        list.AddCircleFilled(to_imgui(at), em(is_lit ? 0.36F : 0.27F),
                             to_imgui(is_lit ? kText : kCurve));
        name_area(fmt::format("Speed point {}", i + 1), Bounds{at, at}.grown(kInset));
        if (is_lit) {
            list.AddText(to_imgui(glm::floor(
                             Vec2(std::min(at.x + em(0.7F), lane.max.x - em(3)), lane.min.y))),
                         to_imgui(kText), fmt::format("{:.2f}x", point.speed).c_str());
        }
    }
    list.PopClipRect();
    tooltip(hovered ? "Drag it down to slow the clip here. Right-click to remove it."
                    : "The clip's speed. Click to add a point: below the line is slow motion.");
    use_mouse(director, axis, lane, hovered);
}

}  // namespace shatterbox
