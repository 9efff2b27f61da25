#include "ui/takes.hpp"

#include <algorithm>
#include <utility>

#include "platform/files.hpp"
#include "platform/stopwatch.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

/// Of each of the window's frames.
constexpr double kRenderMs = 30;

}  // namespace

ClipSpec Takes::clip_spec() const {
    const auto chosen =
        std::ranges::find(kClipFormats, preferences_->take_format, &NamedFormat::name);
    const NamedFormat& format = chosen != kClipFormats.end() ? *chosen : kClipFormats.front();
    ClipSpec spec{fresh_output_path(format.name), format.format, default_size(format.format)};
    if (spec.has_sound() && viewer_->window().size_in_pixels().y >= 1000) {
        spec.size = {1920, 1080};
    }
    spec.look = preferences_->look;
    fit_to_format(spec);
    return spec;
}

void Takes::toggle(Document& document) {
    if (maker_) {
        stop();
        return;
    }
    check_clip_output(clip_spec());  // Before the player has played for nothing.
    session_ = document.shared_session();
    maker_.emplace(viewer_->cue(*session_));
    document.mark_take();
}

void Takes::stop() {
    const std::shared_ptr<const Session> session = std::exchange(session_, nullptr);
    if (const std::optional<TakeMaker> maker = std::exchange(maker_, std::nullopt)) {
        render(take_of(*session, maker->cues()));
    }
}

void Takes::record_attempt(const Session& session) {
    if (const std::optional<Referee>& referee = session.referee()) {
        const double first = session.first_tick_since_reset();
        const double last = referee->last_tick() + kTicksPerSecond / 2.0;
        const View view = viewer_->cue(session).view;
        render(
            take_of(session, {{0, first, view}, {(last - first) * kSecondsPerTick, last, view}}));
    }
}

void Takes::render(Take take) {
    ClipSpec spec = clip_spec();
    spec.frames = std::max(1, static_cast<int>(std::lround(take.seconds() * spec.fps)));
    while (std::ranges::any_of(queue_,
                               [&](const auto& other) { return other->spec().out == spec.out; })) {
        spec.out.replace_filename(spec.out.stem().string() + "+" + spec.out.extension().string());
    }
    queue_.push_back(std::make_unique<Recording>(std::move(take), std::move(spec)));
}

void Takes::update(const Document& document, double elapsed_seconds) {
    if (session_ != document.shared_session()) {
        notices_->attempt([this] { stop(); });
    }
    if (const Pacer& pacer = viewer_->pacer; maker_) {
        maker_->add(viewer_->cue(*session_), pacer.speed(), pacer.paused() ? elapsed_seconds : 0);
    }
    for (const Stopwatch spent; !queue_.empty() && spent.milliseconds() < kRenderMs;) {
        bool done = true;
        notices_->attempt([&] {
            done = queue_.front()->work();
            if (done) {
                notices_->add_news("Recorded " + queue_.front()->spec().out.string());
            }
        });
        if (done) {
            queue_.pop_front();
        }
    }
}

void Takes::draw(float lift) {
    if (queue_.empty()) {
        return;
    }
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    begin_card("Rendering", {window.x - em(0.8F), window.y - em(0.8F) - lift}, {1, 1});
    ImGui::AlignTextToFramePadding();
    text("Rendering the take");
    ImGui::SameLine();
    progress_bar(queue_.front()->progress(), em(10));
    ImGui::SameLine();
    if (button("Cancel", "Stop, and write no file.")) {
        queue_.pop_front();
        notices_->add_news("The take was cancelled.");
    }
    ImGui::End();
}

}  // namespace shatterbox
