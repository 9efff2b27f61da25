#include "ui/viewer.hpp"

#include "ui/widgets/scrolling.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {

namespace {

constexpr Vec2 kTakeShape{16, 9};

}  // namespace

Bounds Viewer::free_area() const {
    const Vec2 size(window_->size_in_points());
    return {glm::min(free_corner, size * 0.7), size};
}

Bounds Viewer::guide() const {
    constexpr double kShare = 0.98;
    const Bounds free = free_area();
    const Vec2 half = kTakeShape * kShare *
                      std::min(free.size().x / kTakeShape.x, free.size().y / kTakeShape.y) / 2.0;
    return {free.centre() - half, free.centre() + half};
}

View Viewer::view(Vec2 arena) const {
    const Vec2 window = free_area().max;
    if (!shows_guide) {
        return camera.view(arena, window, free_area());
    }
    const View take = camera.clean_view(arena, guide().size());
    return {window,
            take.centre + (window / 2.0 - guide().centre()) * Vec2(1, -1) / take.pixels_per_metre,
            take.pixels_per_metre};
}

Cue Viewer::cue(const Session& session) const {
    const Stage& stage = session.stage();
    const Bounds seen = camera.clean_view(stage.arena(), kTakeShape).bounds();
    return {0, stage.tick() - 1 + pacer.progress(), seen.centre(), seen.size(), session.log_size()};
}

bool Viewer::follow(const std::shared_ptr<Session>& session) {
    const bool is_other = std::exchange(shown_, session).lock() != session;
    if (is_other) {
        effects = {};
    }
    return is_other;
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
    const Scrolling scrolled = scrolling();
    camera.pan(view(arena), scrolled.pan);
    if (scrolled.notches != 0) {
        const Vec2 shift = shows_guide ? free_area().max / 2.0 - guide().centre() : Vec2(0);
        camera.zoom(view(arena), from_imgui(io.MousePos) + shift,
                    std::pow(kZoomPerNotch, scrolled.notches));
    }
}

Scrolling Viewer::scrolling() const {
    return Scrolling::now(preferences_->scrolling_pans);
}

View Viewer::view_in_pixels(Vec2 arena) const {
    View shown = view(arena);
    const Vec2 pixels(window_->size_in_pixels());
    shown.pixels_per_metre *= pixels.x / shown.size.x;
    shown.size = pixels;
    return shown;
}

bool Viewer::warm_up(const Session& session) {
    const decltype(warmed_) wanted(&session, session.stage().objects().size());
    if (warmed_ == wanted) {
        return false;
    }
    Frame frame = session.frame();
    const View view = view_in_pixels(frame.arena);
    const DrawOptions options{preferences_->look, false, quality()};
    if (renderer_->rehearse(frame, view, options)) {
        return true;
    }
    // What is left is the same for all materials: cards and haze.
    if (std::exchange(warmed_, wanted).first == nullptr && !frame.pieces.empty()) {
        frame.pieces.resize(1);
        frame.pieces[0].in_plane = false;
        const int tick = session.stage().tick() - 1;
        Effects blast;
        blast.notice(
            std::array{Event{Event::Kind::Blast, tick, frame.arena / 2.0, &material_at(0), 1, 1}},
            tick);
        renderer_->draw(frame, blast, view, options);
    }
    return false;
}

void Viewer::draw(const Session& session) {
    const TickSnapshot* past = rewinder.shown();
    const Frame frame = past != nullptr ? past->frame() : session.frame(pacer.progress());
    const View view = view_in_pixels(session.stage().arena());
    VideoPlayers::Frames videos =
        videos_.frames_at({frame.time * kSecondsPerTick}, frame, view, {});
    awaits_video_ = !videos.is_exact;
    renderer_
        ->draw(frame, past != nullptr ? past->effects() : effects, view,
               {.look = preferences_->look,
                .tint_regions = overlays.regions,
                .quality = quality(),
                .videos = std::move(videos.shown)})
        .copy_to_window();
}

void Viewer::clear() {
    videos_ = VideoPlayers(VideoPlayers::Use::Play);
    awaits_video_ = false;
    const Pixel size = window_->size_in_pixels();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, size.x, size.y);
    glClearColor(0.03F, 0.035F, 0.06F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

Image Viewer::screenshot(const Session& session) {
    return renderer_
        ->draw(session.frame(pacer.progress()), effects,
               camera.clean_view(session.stage().arena(), Vec2(window_->size_in_pixels())),
               {preferences_->look})
        .read();
}

}  // namespace shatterbox
