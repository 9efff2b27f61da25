#include "ui/takes.hpp"

#include <algorithm>
#include <utility>

#include "platform/stopwatch.hpp"
#include "ui/theme.hpp"
#include "ui/widgets.hpp"
#include "ui/workbench.hpp"

namespace shatterbox {
namespace {

/// Of each of the window's frames.
constexpr double kRenderMs = 30;

ClipSpec spec_for(const Workbench& bench) {
    const auto chosen =
        std::ranges::find(kClipFormats, bench.preferences.take_format, &NamedFormat::name);
    const NamedFormat& format = chosen != kClipFormats.end() ? *chosen : kClipFormats.front();
    ClipSpec spec{fresh_output_path(format.name), format.format, default_size(format.format)};
    if (spec.has_sound() && bench.window->size_in_pixels().y >= 1000) {
        spec.size = {1920, 1080};
    }
    spec.look = bench.preferences.look;
    fit_to_format(spec);
    return spec;
}

}  // namespace

void Takes::toggle(Workbench& bench) {
    if (!maker_) {
        check_clip_output(spec_for(bench));  // Before the player has played for nothing.
        maker_.emplace(bench.cue());
        last_start_ = bench.stage().tick();
        return;
    }
    const std::vector<Cue> cues = maker_->cues();
    maker_.reset();
    render({bench.session.as_scene(), {}, cues}, bench);
}

void Takes::record_span(const Workbench& bench, int first_tick, int last_tick) {
    const View view = bench.cue().view;
    render({bench.session.as_scene(),
            {},
            {{0, 1.0 * first_tick, view},
             {(last_tick - first_tick) * kSecondsPerTick, 1.0 * last_tick, view}}},
           bench);
}

void Takes::render(Take take, const Workbench& bench) {
    ClipSpec spec = spec_for(bench);
    spec.frames = std::max(1, static_cast<int>(std::lround(take.seconds() * spec.fps)));
    while (std::ranges::any_of(queue_,
                               [&](const auto& other) { return other->spec().out == spec.out; })) {
        spec.out.replace_filename(spec.out.stem().string() + "+" + spec.out.extension().string());
    }
    queue_.push_back(std::make_unique<Recording>(std::move(take), std::move(spec)));
}

void Takes::update(Workbench& bench, double elapsed_seconds) {
    if (maker_) {
        maker_->add(bench.cue(), bench.pacer.speed(), bench.pacer.paused() ? elapsed_seconds : 0);
    }
    for (const Stopwatch spent; !queue_.empty() && spent.milliseconds() < kRenderMs;) {
        bool done = true;
        bench.notices.attempt([&] {
            done = queue_.front()->work();
            if (done) {
                bench.notices.add_news("Recorded " + queue_.front()->spec().out.string());
            }
        });
        if (done) {
            queue_.pop_front();
        }
    }
}

void Takes::draw(Workbench& bench) {
    if (queue_.empty()) {
        return;
    }
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    begin_card("Rendering", {window.x - em(0.8F), window.y - em(0.8F)}, {1, 1});
    ImGui::AlignTextToFramePadding();
    text("Rendering the take");
    ImGui::SameLine();
    ImGui::ProgressBar(static_cast<float>(queue_.front()->progress()), {em(10), 0}, "");
    ImGui::SameLine();
    if (button("Cancel", "Stop, and write no file.")) {
        queue_.pop_front();
        bench.notices.add_news("The take was cancelled.");
    }
    ImGui::End();
}

}  // namespace shatterbox
