#include "ui/modes/studio_mode.hpp"

#include "record/storyboard.hpp"
#include "ui/studio/frame_tools.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {

StudioMode::StudioMode(const ModeParts& its_parts, std::shared_ptr<StudioClip> clip)
    : Mode(its_parts, {.shows_world = false, .time_runs = false}),
      director_(std::move(clip)),
      rows_(director_, *parts.files, *parts.notices),
      export_dialog_(director_, rows_, *parts.files, *parts.takes),
      panel_(director_, rows_, *parts.files, export_dialog_) {}

Mode::Task StudioMode::task_for(CommandId command) {
    switch (command) {
        case CommandId::Studio:
            return [documents = parts.documents] { documents->go_back(); };
        case CommandId::ExportClip:
            return [this] { export_dialog_.show(); };
        case CommandId::Reset:
            return [this] { director_.seek(director_.schedule().first()); };
        case CommandId::FrameBefore:
            return [this] { step(-1); };
        case CommandId::FrameAfter:
        case CommandId::Step:
            return [this] { step(1); };
        default:
            return nullptr;
    }
}

void StudioMode::take_picture(const std::shared_ptr<const Sprite>& sprite, Vec2 /*point*/) {
    parts.files->change_scene(
        replacing_layer(director_.layer())(director_.document().arranged(), sprite));
}

Preset StudioMode::preset() const {
    const Scene& scene = director_.document().arranged();
    Preset preset{scene.settings, scene.shot};
    preset.shot.cues.reset();
    return preset;
}

void StudioMode::use_preset(const Preset& preset) {
    director_.revise(with_preset(director_.document().arranged(), preset));
}

void StudioMode::step(int frames) {
    parts.viewer->pacer.pause();
    director_.seek(director_.frame() + frames);
}

void StudioMode::update(double elapsed_seconds) {
    constexpr double kLongestFrame = 0.25;  // Seconds.
    // An export and its estimate get the processor.
    const bool plays = !parts.viewer->pacer.paused() && !timeline_.is_held() &&
                       !export_dialog_.estimating() && !parts.takes->rendering();
    parts.notices->attempt([&] {
        const double speed = parts.viewer->pacer.speed();
        const bool moves_on =
            director_.update(plays ? std::min(elapsed_seconds, kLongestFrame) * speed : 0);
        sound_.update(director_);
        if (moves_on && !director_.spec().mute) {
            excerpt_ = sound_.excerpt(director_, speed);
        }
        export_dialog_.update();
        if (!export_dialog_.visible() && !parts.takes->rendering() && !ImGui::IsAnyMouseDown()) {
            presets_.update(director_);
        }
    });
    for (const std::vector<std::string>& warnings :
         {director_.take_warnings(), monitor_.take_warnings()}) {
        for (const std::string& warning : warnings) {
            parts.notices->add_error(warning);
        }
    }
    if (director_.has_composition()) {  // The crop dialog goes by this.
        parts.context->select(director_.scene().objects[director_.layer()].name);
    }
}

void StudioMode::draw(bool ui_visible) {
    Bounds area{Vec2(0), from_imgui(ImGui::GetIO().DisplaySize)};
    if (export_dialog_.visible()) {
        area.min = {export_dialog_.draw(), ImGui::GetFrameHeight()};
    } else if (ui_visible) {
        const float left = panel_.draw();
        area.min = {left, presets_.draw(director_, *parts.commands, left)};
        area.max.y = timeline_.draw(director_, sound_, *parts.commands, parts.viewer->pacer, left);
        area.min.x = draw_frame_tools(director_, area);
    }
    // The other tools' handles go with their buttons, and come back with them.
    const FrameTool chosen =
        std::exchange(director_.tool,
                      export_dialog_.visible() || !ui_visible ? FrameTool::Strike : director_.tool);
    if (director_.frames_to_words > 0 && !parts.files->loader.busy()) {
        --director_.frames_to_words;
    }
    parts.viewer->free_corner = area.min;
    parts.viewer->bottom_margin = ImGui::GetIO().DisplaySize.y - area.max.y;
    parts.notices->attempt([&] {
        monitor_.draw(director_, *parts.context, area, parts.viewer->pacer,
                      parts.viewer->scrolling());
    });
    director_.tool = director_.offers(chosen) ? chosen : FrameTool::Strike;
}

}  // namespace shatterbox
