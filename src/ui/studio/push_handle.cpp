#include "ui/studio/push_handle.hpp"

#include <fmt/core.h>

#include "record/picture_clip.hpp"
#include "record/storyboard.hpp"
#include "record/strike_edits.hpp"
#include "ui/widgets/control_map.hpp"
#include "ui/widgets/drawing.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {
namespace {

constexpr Rgba kPushColour{120, 220, 170, 255};
/// Nearer than this to no push, a drag snaps to it.
constexpr double kLeastPush = 0.7;

/// Of an arrow that nearly reaches the frame's edge. A sideways push soon empties the frame, so the
/// arrow is finer than the slider.
constexpr double kLongArrowPush = 14;

/// The push at each end of the slider.
double full_push() {
    return spec_of(Setting::PushZ).slider_max;
}

Vec2 start_of_arrow(const Director& director, const FramePointer& pointer) {
    if (director.strike < director.scene().actions.size()) {
        Action action = director.scene().actions[director.strike].action;
        if (const Vec2* point = point_of(action);
            point != nullptr &&
            pointer.finder.plane_in_view().value_or(Bounds()).overlaps({*point, *point})) {
            return *point;
        }
    }
    const View& view = pointer.finder.view();
    return pointer.finder.point_at(view.centre).value_or(view.centre);
}

/// Metres of arrow for each metre a second.
double arrow_scale(const View& view) {
    const Vec2 size = view.bounds().size() * view.orbit.dolly;
    return 0.45 * std::min(size.x, size.y) / kLongArrowPush;
}

void draw_arrow(const FramePointer& pointer, Vec2 from, Vec2 to) {
    const std::optional<Vec2> tail = pointer.on_screen(from);
    if (!tail) {
        return;
    }
    const Vec2 tip = pointer.kept_inside(pointer.on_screen(to).value_or(*tail));
    const Vec2 back =
        unit_or_zero(*tail - tip) * std::min<double>(em(1), glm::distance(*tail, tip));
    const Vec2 side = perpendicular(back) * 0.55;
    for (const auto& [colour, width] : {std::pair(kInk, em(0.36F)), {kPushColour, em(0.2F)}}) {
        draw_line({*tail, tip}, false, Affine(), colour, width);
        draw_line({tip + back + side, tip, tip + back - side}, false, Affine(), colour, width);
    }
    draw_marked_lines({circle_about(*tail, em(0.75F))}, Affine());
    draw_handle(*tail);
    name_area("Push tip", Bounds{tip, tip}.grown(em(0.5F)));
}

std::string words_for(Vec3 push) {
    constexpr std::array kWays{std::pair("left", "right"), std::pair("down", "up"),
                               std::pair("away", "at you")};
    std::string words;
    for (int axis = 0; axis < 3; ++axis) {
        if (push[axis] != 0) {
            words +=
                fmt::format("{} {:.1f} m/s {}", words.empty() ? "Push:" : ",", std::abs(push[axis]),
                            push[axis] < 0 ? kWays[axis].first : kWays[axis].second);
        }
    }
    return words.empty() ? "No push: drag the way that the blow goes" : words;
}

}  // namespace

Vec3 push_in(const Director& director) {
    const Settings settings =
        settings_of_strike(director.scene(), director.strike).value_or(director.scene().settings);
    return {settings[Setting::PushX], settings[Setting::PushY], settings[Setting::PushZ]};
}

void set_push(Director& director, Vec3 push) {
    Preset changes;
    for (int axis = 0; axis < 3; ++axis) {
        const SettingSpec& spec = spec_of(kPushSettings[axis]);
        changes.settings.set(spec.id, std::clamp(to_tenth(push[axis]), spec.min, spec.max));
    }
    director.change(changes);
}

PushHandle::PushHandle()
    : depth_({"Push depth", "At you", "Away", {-full_push(), full_push()}, kPushColour}) {}

void PushHandle::use(Director& director, const FramePointer& pointer) {
    const Vec2 start = start_of_arrow(director, pointer);
    const double scale = arrow_scale(pointer.finder.view());
    Vec3 push = push_in(director) + Vec3(0, 0, pointer.notches);
    if (const std::optional<double> depth = depth_.use(pointer)) {
        push.z = *depth;
    } else if (const std::optional<Vec2> point = pointer.point(); point && pointer.is_held) {
        const Vec2 across = (*point - start) / scale;
        push = {glm::length(across) < kLeastPush ? Vec2(0) : across, push.z};
    }
    if (push != push_in(director)) {
        set_push(director, push);
    }
    push = push_in(director);
    depth_.draw(pointer, push.z);
    draw_arrow(pointer, start, start + scale * Vec2(push));
    pointer.draw_caption(words_for(push));
}

}  // namespace shatterbox
