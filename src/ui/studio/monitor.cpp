#include "ui/studio/monitor.hpp"

#include <fmt/core.h>

#include "record/picture_clip.hpp"
#include "record/storyboard.hpp"
#include "scene/shot_options.hpp"
#include "ui/widgets/control_map.hpp"
#include "ui/widgets/drawing.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

/// Enlarged by a whole number where it can be, so that its pixels are all alike.
Bounds box_within(const Bounds& area, Vec2 size) {
    const Vec2 room = glm::max(area.size(), 2.0);
    const double scale = std::min(room.x / size.x, room.y / size.y);
    const Vec2 shown = glm::max(glm::round(size * (scale >= 2 ? std::floor(scale) : scale)), 1.0);
    const Vec2 corner = glm::floor(area.centre() - shown / 2.0);
    return {corner, corner + shown};
}

bool is_over(const Bounds& box) {
    const Vec2 mouse = from_imgui(ImGui::GetMousePos());
    return ImGui::IsMousePosValid() && !ImGui::GetIO().WantCaptureMouse &&
           box.margin_around({mouse, mouse}) >= 0;
}

/// From a press within the box until the release, wherever that is.
bool is_dragging(const Bounds& box, bool was_dragging, ImGuiMouseButton button) {
    return ImGui::IsMouseDown(button) && ImGui::IsMousePosValid() &&
           (was_dragging || (is_over(box) && ImGui::IsMouseClicked(button)));
}

constexpr float kSightEms = 0.75F;

void draw_ring(Vec2 centre, double radius, Rgba colour = {255, 255, 255, 255}) {
    constexpr int kCorners = 64;
    Polyline ring;
    for (int i = 0; i <= kCorners; ++i) {
        ring.push_back(centre + direction(2 * kPi * i / kCorners) * radius);
    }
    draw_marked_lines({ring}, Affine(), colour);
}

void draw_sight(Vec2 centre, bool selected) {
    draw_ring(centre, em(selected ? kSightEms : 0.5F));
    if (selected) {
        draw_handle(centre);
    }
}

/// A circle for a strike's reach, and a figure for its power, if it has less than all.
void draw_blow(const Settings& settings, Vec2 centre, double points_per_metre, bool selected) {
    const Rgba colour = selected ? kAccent : kText;
    if (const double reach = settings[Setting::Reach]; reach != kAutomatic) {
        draw_ring(centre, reach * points_per_metre, colour);
    }
    if (const double power = settings[Setting::Power]; power < 1) {
        draw_label(fmt::format("{:.0f}%", 100 * power), centre + Vec2(em(1.4F), em(-1.8F)), colour);
    }
}

/// The strike whose sight is under the point, or else the selected one.
std::size_t strike_at(const Director& director, const Affine& to_screen, Vec2 point) {
    std::size_t nearest = director.strike;
    double least = em(kSightEms);
    for (std::size_t i = 0; i < director.scene().actions.size(); ++i) {
        if (const auto* strike = std::get_if<ShatterAction>(&director.scene().actions[i].action)) {
            const double distance = glm::distance(to_screen(strike->point), point);
            if (distance < least || (distance == least && i == director.strike)) {
                nearest = i;
                least = distance;
            }
        }
    }
    return nearest;
}

/// The picture as it was, for aiming at while its shards are away.
void draw_ghost(const Director& director, const ToolContext& context, const Affine& to_screen) {
    const SceneObject& picture = director.scene().objects.front();
    const Affine placement = to_screen * picture.placement();
    if (const TickSnapshot* snapshot = director.snapshot_of(director.frame());
        snapshot == nullptr || snapshot->tick() > 0) {
        const Vec2 size(picture.sprite->size());
        draw_picture(*ImGui::GetBackgroundDrawList(),
                     context.thumbnail(picture.picture(director.scene().settings)), size,
                     {placement(Vec2(0)), placement(size)}, {255, 255, 255, 40});
    }
}

/// A lone picture has all of its strikes marked, and any other scene only the selected one. Unless
/// it is `for_aiming`, nothing is drawn within a hole.
void draw_targets(const Director& director, const ToolContext& context, const Affine& to_screen,
                  const Bounds& box, bool for_aiming) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.PushClipRect(to_imgui(box.min), to_imgui(box.max));
    if (for_aiming) {
        draw_ghost(director, context, to_screen);
    }
    for (std::size_t i = 0; i < director.scene().actions.size(); ++i) {
        if (!director.has_lone_picture() && i != director.strike) {
            continue;
        }
        Action action = director.scene().actions[i].action;
        const bool sweeps =
            is_one_of<CrumbleAction>(action) && director.scene().settings[Setting::FragSide] != 0;
        if (const Vec2* point = point_of(action); point != nullptr && !sweeps) {
            const Settings settings = settings_of_strike(director.scene(), i).value_or(Settings());
            draw_blow(settings, to_screen(*point), glm::length(to_screen.x_axis),
                      i == director.strike);
            if (for_aiming || settings[Setting::Reach] == kAutomatic) {
                draw_sight(to_screen(*point), i == director.strike);
            }
        }
    }
    list.PopClipRect();
}

}  // namespace

void Monitor::develop(const Director& director, Pixel size, bool resting) {
    const Schedule& schedule = director.schedule();
    Key key{director.revision(), schedule.moments_of(schedule.source_of(director.frame())), size,
            director.film().loads()};
    const auto is_held = [&](const Moment& moment) {
        return director.film().find(moment) != nullptr;
    };
    if (!resting || !std::ranges::all_of(key.moments, is_held)) {
        key.moments = {key.moments.back()};
    }
    if (key == shown_ || !is_held(key.moments.back())) {
        return;
    }
    composer_.set_up(director.spec(), schedule.framing().fading());
    for (const Moment& moment : key.moments) {
        const TickSnapshot& snapshot = *director.film().find(moment);
        composer_.expose(snapshot.frame(moment.progress_to(snapshot.tick())), snapshot.effects(),
                         moment.view.resized(size));
    }
    picture_.set(composer_.develop());
    shown_ = std::move(key);
}

void Monitor::move_camera(Director& director, const Bounds& box, const Scrolling& scrolled) {
    constexpr double kZoomPerNotch = 1.08;
    const ImGuiIO& io = ImGui::GetIO();
    const Shot& shot = director.shot();
    Preset changes;
    const bool was_panning = is_panning_;
    is_panning_ = is_dragging(box, is_panning_, ImGuiMouseButton_Right);
    const Vec2 drag = (was_panning && is_panning_ ? from_imgui(io.MouseDelta) : Vec2(0)) +
                      (is_over(box) ? scrolled.pan : Vec2(0));
    if (drag != Vec2(0)) {
        const Vec2 shift = drag * Vec2(director.spec().size) / box.size();
        changes.shot.offset = glm::round((*shot.offset + shift) * 10.0) / 10.0;
    }
    if (is_over(box) && scrolled.notches != 0) {
        const SettingSpec& range = shot_option("zoom").spec;
        changes.shot.zoom = std::clamp(
            std::round(1000 * *shot.zoom * std::pow(kZoomPerNotch, scrolled.notches)) / 1000,
            range.min, range.max);
    }
    if (changes.shot != Shot()) {
        director.change(changes);
    }
}

void Monitor::aim(Director& director, const ToolContext& context, const Bounds& box, bool paused) {
    is_aiming_ = is_dragging(box, is_aiming_, ImGuiMouseButton_Left);
    const bool is_asked_for = std::exchange(director.shows_strikes, false);
    const double seconds_shown = director.seconds_of(director.frame());
    const View view = director.schedule().moment_at(seconds_shown).view;
    Affine to_screen = view.resized(box.size()).world_to_screen();
    to_screen.origin += box.min;
    if (!director.has_lone_picture() || (!is_over(box) && !is_aiming_)) {
        if (is_asked_for) {
            draw_targets(director, context, to_screen, box, false);
        }
        return;
    }
    const Vec2 mouse = from_imgui(ImGui::GetMousePos());
    const Vec2 point = to_screen.unapply(mouse + 0.5);
    const bool is_click = ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    // A click on another strike's sight only selects it, until the mouse is dragged.
    if (is_aiming_ && is_click) {
        const std::size_t pointed_at =
            ImGui::GetIO().KeyShift ? director.strike : strike_at(director, to_screen, mouse);
        only_selects_ = std::exchange(director.strike, pointed_at) != pointed_at;
    }
    only_selects_ = only_selects_ && !ImGui::IsMouseDragging(ImGuiMouseButton_Left);
    if (is_aiming_ && is_click && ImGui::GetIO().KeyShift &&
        *director.shot().effect == Effect::Shatter) {
        const double tick = director.schedule().moment_at(seconds_shown).tick;
        director.revise(
            with_new_strike(director.scene(), director.strike, static_cast<int>(tick), point));
    } else if (is_aiming_ && !only_selects_) {
        director.revise(with_aim(director.scene(), director.strike, point));
    }
    if (is_aiming_ && !paused) {
        // From just before the strike, so that what the click did is seen at once.
        const double seconds =
            director.schedule().seconds_of(director.scene().actions[director.strike].tick);
        director.seek(
            *director.shot().reverse ? 0 : static_cast<int>(director.frame_of(seconds - 0.1)));
    }
    draw_targets(director, context, to_screen, box, true);
}

void Monitor::draw(Director& director, const ToolContext& context, const Bounds& area, bool paused,
                   const Scrolling& scrolled) {
    const ClipSpec& spec = director.spec();
    const Bounds box =
        box_within({area.min + double{em(0.9F)}, area.max - Vec2(em(0.9F), em(1.9F))}, spec.size);
    const Vec2 pixels = box.size() * double{ImGui::GetIO().DisplayFramebufferScale.x};
    develop(director, glm::min(spec.size, glm::max(Pixel(pixels), 1)),
            paused && !ImGui::IsAnyMouseDown());

    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    if (spec.transparent()) {
        draw_chequerboard(list, box, std::round(em(0.9F)));
    }
    picture_.draw(list, box, spec.pixel || pixels.x >= 2 * spec.size.x);
    list.AddRect(to_imgui(box.min - 1.0), to_imgui(box.max + 1.0),
                 to_imgui(with_alpha(kDimText, 130)));
    name_area("Guide", box);
    const std::string size = fmt::format("{} x {}", spec.size.x, spec.size.y);
    const char* hint = director.has_lone_picture()
                           ? "Click where it should break; Shift+click strikes again. Wheel zooms, "
                             "right drag moves"
                           : "The wheel zooms, and a right drag moves the view";
    const std::string line =
        ImGui::CalcTextSize(hint).x + em(9) < area.size().x ? size + "   ·   " + hint : size;
    list.AddText(to_imgui(glm::floor(Vec2(box.centre().x - ImGui::CalcTextSize(line.c_str()).x / 2,
                                          box.max.y + em(0.45F)))),
                 to_imgui(kDimText), line.c_str());
    aim(director, context, box, paused);
    move_camera(director, box, scrolled);
}

}  // namespace shatterbox
