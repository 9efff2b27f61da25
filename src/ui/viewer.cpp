#include "ui/viewer.hpp"

#include "ui/widgets/theme.hpp"

namespace shatterbox {

namespace {

constexpr Vec2 kTakeShape{16, 9};

}  // namespace

Bounds Viewer::free_area() const {
    const Vec2 size(window_->size_in_points());
    return {glm::min(free_corner, size * 0.7), size};
}

Cue Viewer::cue(const Session& session) const {
    const Stage& stage = session.stage();
    const Bounds seen = camera.clean_view(stage.arena(), kTakeShape).bounds();
    return {0, stage.tick() - 1 + pacer.progress(), seen.centre(), seen.size(), session.log_size()};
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

View Viewer::view_in_pixels(Vec2 arena) const {
    View shown = view(arena);
    const Vec2 pixels(window_->size_in_pixels());
    shown.pixels_per_metre *= pixels.x / shown.size.x;
    shown.size = pixels;
    return shown;
}

void Viewer::warm_up(const Session& session) {
    const Material& glass = material_at(material_named("glass"));
    Frame frame = session.frame();
    for (Frame::Piece& piece : frame.pieces) {
        frame.objects[piece.object].material = &glass;
        piece.is_whole = false;
        piece.thickness = glass.bulk.thickness;
    }
    const int tick = session.stage().tick() - 1;
    Effects blast;
    blast.notice(std::array{Event{Event::Kind::Blast, tick, frame.arena / 2.0, &glass, 1, 1}},
                 tick);
    renderer_->draw(frame, blast, view_in_pixels(frame.arena),
                    {preferences_->look, false, quality()});
}

void Viewer::draw(const Session& session) {
    const View shown = view_in_pixels(session.stage().arena());
    renderer_
        ->draw(session.frame(pacer.progress()), effects, shown,
               {preferences_->look, overlays.regions, quality()})
        .copy_to_window();
}

Image Viewer::screenshot(const Session& session) {
    return renderer_
        ->draw(session.frame(pacer.progress()), effects,
               camera.clean_view(session.stage().arena(), Vec2(window_->size_in_pixels())),
               {preferences_->look})
        .read();
}

}  // namespace shatterbox
