#include "ui/studio/timeline.hpp"

#include <fmt/core.h>

#include "record/storyboard.hpp"
#include "record/strike_edits.hpp"
#include "ui/studio/sound_lane.hpp"
#include "ui/widgets/control_map.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

constexpr Rgba kLane{24, 29, 47, 255};
constexpr std::size_t kMostMarks = 300;

void item_at(const char* name, const Bounds& box) {
    ImGui::SetCursorScreenPos(to_imgui(box.min));
    ImGui::InvisibleButton(name, to_imgui(glm::max(box.size(), 1.0)));
    name_item(name);
}

void draw_transport(Director& director, Commands& commands) {
    const bool paused = commands.entry(CommandId::Pause).on();
    if (lit_button(paused ? "Play" : "Pause", paused, {em(4), 0})) {
        commands.ask(CommandId::Pause);
    }
    tooltip("Pause or play (Space). The left and right arrow keys go by one frame.");
    const Schedule& schedule = director.schedule();
    ImGui::SameLine();
    const float left = ImGui::GetCursorPosX();
    text(fmt::format("{:.2f} s", director.frame() / schedule.fps()));
    ImGui::SameLine(left + em(3.6F));
    dim_text(director.is_timed() ? fmt::format("The clip is {:.2f} s, {} frames",
                                               schedule.count() / schedule.fps(), schedule.count())
                                 : "Finding its end...");
    name_item(director.is_timed() ? "Clip length" : "Finding its end");
    const float buttons = em(12.5F);
    if (ImGui::GetWindowWidth() < left + em(17) + buttons) {
        return;
    }
    const std::string name = director.document().title();
    if (const float at =
            ImGui::GetWindowWidth() - buttons - em(0.6F) - ImGui::CalcTextSize(name.c_str()).x;
        !director.document().file().empty() && at > left + em(17)) {
        ImGui::SameLine(at);
        dim_text(name);
    }
    ImGui::SameLine(ImGui::GetWindowWidth() - buttons);
    commands.button("Undo", CommandId::Undo, {em(3.6F), 0}, "Take the last change back");
    ImGui::SameLine();
    commands.button("Redo", CommandId::Redo, {em(3.6F), 0}, "Bring back what was undone");
    ImGui::SameLine();
    commands.button(
        "Save", director.document().file().empty() ? CommandId::SaveAs : CommandId::Save,
        {em(3.6F), 0}, "Save this as a scene, to come back to or to give to shatterbox record");
}

void draw_ruler(const Director& director, const TimeAxis& axis, const Bounds& lane) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const double fps = director.schedule().fps();
    double step = 0.1;  // Seconds.
    for (int i = 0; axis.x_of(step * fps) - axis.left < em(4); ++i) {
        step *= i % 3 == 1 ? 2.5 : 2;
    }
    for (int mark = 0; mark * step * fps < axis.frames; ++mark) {
        const double x = std::floor(axis.x_of(mark * step * fps));
        list.AddLine(to_imgui(Vec2(x, lane.centre().y)), to_imgui(Vec2(x, lane.max.y)),
                     to_imgui(with_alpha(kDimText, 120)));
        if (x + em(2.8F) < lane.max.x) {
            list.AddText(to_imgui(glm::floor(Vec2(x + em(0.35F), lane.min.y + em(0.2F)))),
                         to_imgui(kDimText), fmt::format("{:.4g}", mark * step).c_str());
        }
    }
}

/// The handle of the in or the out point. It comes before the ruler, so that it gets the mouse.
void use_trim_handle(Director& director, const TimeAxis& axis, const Bounds& lane, bool is_out) {
    const Schedule& schedule = director.schedule();
    int first = schedule.first();
    int end = first + schedule.count();
    const double x = std::min(axis.x_of(is_out ? end : first), lane.max.x);
    const double width = em(0.65F);
    const Bounds box{{is_out ? x : x - width, lane.min.y}, {is_out ? x + width : x, lane.max.y}};
    item_at(is_out ? "Out point" : "In point", box);
    tooltip(is_out ? "Drag this to end the clip sooner." : "Drag this to start the clip later.");
    ImGui::GetWindowDrawList()->AddRectFilled(
        to_imgui(box.min), to_imgui(box.max),
        to_imgui(ImGui::IsItemHovered() || ImGui::IsItemActive() ? kText : kAccent), em(0.25F),
        is_out ? ImDrawFlags_RoundCornersRight : ImDrawFlags_RoundCornersLeft);
    if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
        return;
    }
    if (is_out) {
        end = std::clamp(axis.frame_at_mouse(), first + 1, schedule.length());
    } else {
        first = std::min(axis.frame_at_mouse(), end - 1);
    }
    const auto seconds = [&](int frame) {
        return std::round(1000 * frame / schedule.fps()) / 1000;
    };
    Preset changes;
    // An out point at the end stays there, if the clip grows.
    changes.shot.trim =
        first == 0 && end == schedule.length()
            ? Range()
            : Range{seconds(first), end == schedule.length()
                                        ? std::max(kLongestClipSeconds, seconds(end))
                                        : seconds(end)};
    director.change(changes);
    director.seek(is_out ? end - 1 : first);
}

void shade_what_is_trimmed(const Schedule& schedule, const TimeAxis& axis, const Bounds& lanes) {
    const double in = axis.x_of(schedule.first());
    const double out = std::min(axis.x_of(schedule.first() + schedule.count()), lanes.max.x);
    for (const Range& cut : {Range{lanes.min.x, in}, Range{out, lanes.max.x}}) {
        ImGui::GetWindowDrawList()->AddRectFilled(to_imgui(Vec2(cut.min, lanes.min.y)),
                                                  to_imgui(Vec2(cut.max, lanes.max.y)),
                                                  to_imgui({4, 5, 10, 150}));
    }
}

/// A strike at the very start comes when the hold ends, so it is the hold that follows the mouse.
void move_strike(Director& director, double seconds) {
    const Scene& scene = director.scene();
    if (director.has_composition() && director.strike == 0 && scene.actions.front().tick == 0) {
        Preset changes;
        changes.shot.hold = std::min(kLongestClipSeconds, std::round(100 * seconds) / 100);
        director.change(changes);
        return;
    }
    const auto tick = static_cast<int>(std::lround(director.schedule().moment_at(seconds).tick));
    director.revise(with_strike_at(scene, director.strike, tick));
}

}  // namespace

void Timeline::draw_strikes(Director& director, const Bounds& lane) {
    item_at("Strike lane", lane);
    const std::vector<TimedAction>& actions = director.scene().actions;
    const double first_tick = director.schedule().moment_at(0).tick;
    const double reach = em(0.55F);
    std::optional<std::size_t> hovered;
    std::size_t marks = 0;
    for (std::size_t i = 0; i < actions.size() && marks < kMostMarks; ++i) {
        if (actions[i].tick < first_tick || !breaks(actions[i].action)) {
            continue;
        }
        const double frame = director.frame_of(director.schedule().seconds_of(actions[i].tick));
        const Vec2 at(axis_.x_of(std::clamp(frame, 0.0, axis_.frames)), lane.centre().y);
        if (ImGui::IsItemHovered() && std::abs(ImGui::GetMousePos().x - at.x) < reach * 1.3) {
            hovered = i;
        }
        const Rgba colour = i == director.strike ? kAccent : kDimText;
        ImGui::GetWindowDrawList()->AddNgonFilled(to_imgui(at), static_cast<float>(reach),
                                                  to_imgui(hovered == i ? kText : colour), 4);
        name_area(fmt::format("Strike {}", ++marks), Bounds{at, at}.grown(reach));
    }
    const bool can_add = director.has_composition() && *director.shot().effect == Effect::Shatter;
    tooltip(fmt::format("The strikes. Drag one to change when it comes.{}",
                        can_add ? " Shift+click the picture to add one at the playhead, and "
                                  "right-click one to remove it."
                                : ""));
    if (ImGui::IsItemActivated()) {
        drags_strike_ = hovered.has_value();
        director.strike = hovered.value_or(director.strike);
    }
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && hovered &&
        can_lose_strike(director.scene(), *hovered)) {
        director.revise(without_strike(director.scene(), *hovered));
    } else if (ImGui::IsItemActive()) {
        if (drags_strike_ && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
            move_strike(director, director.seconds_of(axis_.frame_at_mouse()));
        }
        director.seek(axis_.frame_at_mouse());
    }
}

float Timeline::draw(Director& director, const ClipSound& sound, Commands& commands, Pacer& pacer,
                     float left) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const float height = std::min(em(13.2F), window.y * 0.46F);
    begin_dock("Timeline", {left, window.y - height}, {window.x - left, height},
               ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    draw_transport(director, commands);
    const Vec2 corner = from_imgui(ImGui::GetCursorScreenPos()) + Vec2(0, em(0.15F));
    const Vec2 first = corner + Vec2(em(4.6F), 0);
    const Bounds lanes{
        first, glm::max(from_imgui(window) - Vec2(em(1.4F), em(0.6F)), first + double{em(2.5F)})};
    const auto lane = [&](const char* label, double from, double to) {
        const Bounds box{{lanes.min.x, std::floor(std::lerp(lanes.min.y, lanes.max.y, from))},
                         {lanes.max.x, std::floor(std::lerp(lanes.min.y, lanes.max.y, to)) - 2}};
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(to_imgui(box.min), to_imgui(box.max), to_imgui(kLane));
        list.AddText(to_imgui(glm::floor(Vec2(corner.x, box.centre().y - em(0.5F)))),
                     to_imgui(kDimText), label);
        return box;
    };
    if (!is_held_) {
        axis_ = {lanes.min.x, lanes.size().x, 1.0 * director.schedule().length()};
    }
    const bool was_active = ImGui::IsAnyItemActive();
    const Bounds ruler = lane("Seconds", 0, 0.16);
    draw_ruler(director, axis_, ruler);
    draw_strikes(director, lane("Strikes", 0.16, 0.31));
    if (camera_.draw(director, axis_, lane("Camera", 0.31, 0.46))) {
        // The key stays under the playhead, ready to be changed in the frame.
        director.tool = FrameTool::Camera;
        pacer.pause();
    }
    curve_.draw(director, axis_, lane("Speed", 0.46, 0.78));
    const Bounds sound_lane = lane("", 0.78, 1);
    ImGui::SetCursorScreenPos(
        to_imgui(glm::floor(Vec2(corner.x, sound_lane.centre().y - ImGui::GetFrameHeight() / 2))));
    if (lit_button("Sound...", false, {em(4.3F), 0})) {
        director.shows_sound_options = true;
    }
    tooltip("Show the clip's loudness and echo in the panel.");
    draw_sound_lane(director, sound, axis_, sound_lane);
    shade_what_is_trimmed(director.schedule(), axis_, lanes);
    use_trim_handle(director, axis_, ruler, false);
    use_trim_handle(director, axis_, ruler, true);
    for (const auto& [name, box] :
         {std::pair("Ruler", ruler), std::pair("Sound lane", sound_lane)}) {
        item_at(name, box);
        if (ImGui::IsItemActive()) {
            director.seek(axis_.frame_at_mouse());
        }
    }
    is_held_ = ImGui::IsAnyItemActive() && (is_held_ || !was_active);

    const double x = std::floor(std::min(axis_.x_of(director.frame()), lanes.max.x)) + 0.5;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddLine(to_imgui(Vec2(x - 0.5, lanes.min.y)), to_imgui(Vec2(x - 0.5, lanes.max.y - 2)),
                 to_imgui(kText), 1.5F);
    list.AddTriangleFilled(to_imgui(Vec2(x - em(0.35F), lanes.min.y)),
                           to_imgui(Vec2(x + em(0.35F), lanes.min.y)),
                           to_imgui(Vec2(x, lanes.min.y + em(0.5F))), to_imgui(kText));
    name_area("Playhead", {{x, lanes.min.y}, {x, lanes.max.y}});
    ImGui::End();
    return window.y - height;
}

}  // namespace shatterbox
