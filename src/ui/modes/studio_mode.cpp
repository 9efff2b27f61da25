#include "ui/modes/studio_mode.hpp"

#include "ui/widgets/theme.hpp"

namespace shatterbox {

StudioMode::StudioMode(Desk& desk, Hand& hand, Commands& commands, Viewer& viewer,
                       FileActions& files, Takes& takes, Notices& notices)
    : hand_(&hand),
      commands_(&commands),
      viewer_(&viewer),
      takes_(&takes),
      notices_(&notices),
      director_(desk),
      rows_(director_, files, notices),
      panel_(director_, rows_, files),
      export_dialog_(director_, rows_, files, takes) {}

void StudioMode::step(int frames) {
    viewer_->pacer.pause();
    director_.seek(director_.frame() + frames);
}

void StudioMode::update(double elapsed_seconds) {
    constexpr double kLongestFrame = 0.1;  // Seconds.
    // An export and its estimate get the processor.
    const bool plays = !viewer_->pacer.paused() && !timeline_.is_held() &&
                       !export_dialog_.estimating() && !takes_->rendering();
    notices_->attempt([&] {
        events_ = director_.update(
            plays ? std::min(elapsed_seconds, kLongestFrame) * viewer_->pacer.speed() : 0);
        export_dialog_.update();
        if (!export_dialog_.visible() && !takes_->rendering() && !ImGui::IsAnyMouseDown()) {
            presets_.update(director_);
        }
    });
    for (std::string& warning : director_.take_warnings()) {
        notices_->add_error(std::move(warning));
    }
}

void StudioMode::draw(bool ui_visible) {
    Bounds area{Vec2(0), from_imgui(ImGui::GetIO().DisplaySize)};
    if (export_dialog_.visible()) {
        area.min = {export_dialog_.draw(), ImGui::GetFrameHeight()};
    } else if (ui_visible) {
        const float left = panel_.draw();
        area.min = {left, presets_.draw(director_, *commands_, left)};
        area.max.y = timeline_.draw(director_, *commands_, left);
    }
    viewer_->free_corner = area.min;
    viewer_->bottom_margin = ImGui::GetIO().DisplaySize.y - area.max.y;
    notices_->attempt([&] {
        monitor_.draw(director_, *hand_, area, viewer_->pacer.paused(), viewer_->scrolling());
    });
}

}  // namespace shatterbox
