#include "ui/studio/monitor.hpp"

#include <fmt/core.h>

#include "scene/shot_options.hpp"
#include "ui/studio/frame_tools.hpp"
#include "ui/studio/lamp_handle.hpp"
#include "ui/widgets/control_map.hpp"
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

/// Such a tool has a slider, and takes the wheel.
bool works_in_depth(FrameTool tool) {
    return tool == FrameTool::Push || tool == FrameTool::Camera;
}

/// So that what a drag does to the strike is seen at once.
void seek_just_before_strike(Director& director) {
    const std::vector<TimedAction>& actions = director.scene().actions;
    if (director.strike < actions.size()) {
        const double seconds = director.schedule().seconds_of(actions[director.strike].tick);
        director.seek(
            *director.shot().reverse ? 0 : static_cast<int>(director.frame_of(seconds - 0.1)));
    }
}

}  // namespace

void Monitor::develop(Director& director, Pixel size) {
    const Schedule& schedule = director.schedule();
    const Key key{director.revision(),
                  schedule.exposure_of(schedule.source_of(director.frame())).resized(size),
                  director.film().loads(), schedule.framing().fading()};
    const auto& [moment, shutter, video_seconds] = key.exposure;
    const TickSnapshot* snapshot = director.film().find(moment);
    if ((key == shown_ && !director.awaits_video) || snapshot == nullptr) {
        return;
    }
    const ClipSpec& spec = director.spec();
    Frame frame = snapshot->frame(moment.progress_to(snapshot->tick()));
    VideoPlayers::Frames videos =
        videos_.frames_at({video_seconds, schedule.length() / schedule.fps()}, frame, moment.view,
                          {spec.background, spec.optics.backings});
    director.awaits_video = !videos.is_exact;
    if (std::exchange(shown_videos_, videos.shown) == videos.shown && key == shown_) {
        return;
    }
    composer_.set_up(spec, schedule.framing().fading());
    picture_.set(composer_.compose(std::move(frame), snapshot->effects(), moment.view, shutter,
                                   std::move(videos.shown)));
    shown_ = key;
}

void Monitor::zoom_and_pan(Director& director, const Bounds& box, const Scrolling& scrolled) {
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
        const bool has_letters = has_fixed_letters(director.scene());
        const auto size = has_letters ? &Shot::text_height : &Shot::zoom;
        const double most = shot_option(has_letters ? "text_height" : "zoom").spec.max;
        changes.shot.*size = std::clamp(
            std::round(1000 * *(shot.*size) * std::pow(kZoomPerNotch, scrolled.notches)) / 1000,
            shot_option("zoom").spec.min, most);
    }
    if (changes.shot != Shot()) {
        director.change(changes);
    }
}

FramePointer Monitor::follow_mouse(const Director& director, const Bounds& box, const Bounds& area,
                                   double notches) {
    Bounds reach = box;
    if (works_in_depth(director.tool)) {
        reach.max.x =
            std::max(box.max.x, std::min(box.max.x + em(FrameSlider::kWidthEms), area.max.x));
    }
    is_held_ = is_dragging(reach, is_held_, ImGuiMouseButton_Left);
    const View view = director.schedule().moment_at(director.seconds()).view;
    return {.box = box,
            .reach = reach,
            .finder = Viewfinder(view.resized(box.size()), director.scene().arena),
            .mouse = from_imgui(ImGui::GetMousePos()),
            .is_over = is_over(box),
            .is_held = is_held_,
            .is_click = is_held_ && ImGui::IsMouseClicked(ImGuiMouseButton_Left),
            .notches = is_over(reach) ? notches : 0};
}

void Monitor::use_tool(Director& director, const ToolContext& context, const FramePointer& pointer,
                       Pacer& pacer) {
    bool changes_strike = false;
    switch (director.tool) {
        case FrameTool::Strike:
            if (director.has_composition()) {
                strike_.use(director, pointer);
                draw_ghost(director, context, pointer);
                draw_targets(director, pointer, true);
                changes_strike = true;
            }
            break;
        case FrameTool::Move:
            if (pointer.is_held) {  // All is whole then.
                director.seek(static_cast<int>(director.frame_of(0)));
            }
            layer_.use(director, pointer);
            break;
        case FrameTool::Push:
            push_.use(director, pointer);
            changes_strike = true;
            break;
        case FrameTool::Lamp:
            use_lamp_handle(director, pointer);
            break;
        case FrameTool::Camera:
            // If the clip played on, each step of the mouse would leave a key.
            if (pointer.is_held || pointer.notches != 0) {
                pacer.pause();
            }
            camera_.use(director, pointer);
            break;
    }
    if (changes_strike && pointer.is_held && !pacer.paused()) {
        seek_just_before_strike(director);
    }
}

void Monitor::draw(Director& director, const ToolContext& context, const Bounds& area, Pacer& pacer,
                   const Scrolling& scrolled) {
    const ClipSpec& spec = director.spec();
    const Bounds box =
        box_within({area.min + double{em(0.9F)}, area.max - Vec2(em(0.9F), em(1.9F))}, spec.size);
    const Vec2 pixels = box.size() * double{ImGui::GetIO().DisplayFramebufferScale.x};
    develop(director, glm::min(spec.size, glm::max(Pixel(pixels), 1)));

    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    if (spec.transparent()) {
        draw_chequerboard(list, box, std::round(em(0.9F)));
    }
    picture_.draw(list, box, spec.pixel || pixels.x >= 2 * spec.size.x);
    list.AddRect(to_imgui(box.min - 1.0), to_imgui(box.max + 1.0),
                 to_imgui(with_alpha(kDimText, 130)));
    name_area("Guide", box);
    const std::string size = fmt::format("{} x {}", spec.size.x, spec.size.y);
    const char* hint = hint_for_tool(director);
    const std::string line =
        ImGui::CalcTextSize(hint).x + em(9) < area.size().x ? size + "   ·   " + hint : size;
    list.AddText(to_imgui(glm::floor(Vec2(box.centre().x - ImGui::CalcTextSize(line.c_str()).x / 2,
                                          box.max.y + em(0.45F)))),
                 to_imgui(kDimText), line.c_str());

    const FramePointer pointer = follow_mouse(director, box, area, scrolled.notches);
    const bool shows_strikes = std::exchange(director.shows_strikes, false);
    list.PushClipRect(to_imgui(box.min), to_imgui(box.max));
    if (director.tool != FrameTool::Strike || pointer.is_over || pointer.is_held) {
        use_tool(director, context, pointer, pacer);
    } else if (shows_strikes) {
        draw_targets(director, pointer, false);
    }
    list.PopClipRect();
    zoom_and_pan(director, box,
                 {scrolled.pan, works_in_depth(director.tool) ? 0 : scrolled.notches});
}

}  // namespace shatterbox
