#include "ui/viewer.hpp"

#include "ui/widgets/theme.hpp"

namespace shatterbox {

Bounds Viewer::free_area() const {
    const Vec2 size(window_->size_in_points());
    return {glm::min(free_corner, size * 0.7), size};
}

Cue Viewer::cue(const Session& session) const {
    const Stage& stage = session.stage();
    return {0, stage.tick() - 1 + pacer.progress(),
            camera.clean_view(stage.arena(), Vec2(window_->size_in_pixels())), session.log_size()};
}

void Viewer::follow_mouse(Vec2 arena) {
    constexpr double kZoomPerNotch = 1.2;
    const ImGuiIO& io = ImGui::GetIO();
    if (io.WantCaptureMouse || !ImGui::IsMousePosValid()) {
        return;
    }
    for (const ImGuiMouseButton button : {ImGuiMouseButton_Right, ImGuiMouseButton_Middle}) {
        if (ImGui::IsMouseDown(button) && !ImGui::IsMouseClicked(button)) {
            camera.pan(view(arena), from_imgui(io.MouseDelta));
        }
    }
    if (io.MouseWheel != 0) {
        camera.zoom(view(arena), from_imgui(io.MousePos), std::pow(kZoomPerNotch, io.MouseWheel));
    }
}

void Viewer::draw(const Session& session) {
    View shown = view(session.stage().arena());
    const Vec2 pixels(window_->size_in_pixels());
    shown.pixels_per_metre *= pixels.x / shown.size.x;
    shown.size = pixels;
    renderer_
        ->draw(session.frame(pacer.progress()), effects, shown,
               {preferences_->look, overlays.regions, quality()})
        .copy_to_window();
}

Image Viewer::screenshot(const Session& session) {
    return renderer_
        ->draw(session.frame(pacer.progress()), effects, cue(session).view, {preferences_->look})
        .read();
}

}  // namespace shatterbox
