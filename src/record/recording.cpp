#include "record/recording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <utility>

#include "image/alpha.hpp"
#include "platform/error.hpp"
#include "record/ffmpeg_sink.hpp"
#include "record/png_sinks.hpp"

namespace shatterbox {
namespace {

constexpr double kLightWork = 0.05;
constexpr float kVolume = 0.8F;

ClipSpec checked(ClipSpec spec) {
    check_clip_output(spec);
    return spec;
}

}  // namespace

Recording::Recording(Take take, ClipSpec spec)
    : take_(std::move(take)),
      spec_(checked(std::move(spec))),
      scratch_(spec_.out),
      renderer_(spec_.background) {
    if (spec_.has_sound()) {
        plan_sound();
    }
    const bool spooled = spec_.order != ClipOrder::Forward || spec_.format == ClipFormat::Gif;
    if (spooled) {
        passes_.push_back({source_count(), 1, [this](int source) {
                               const std::optional<Image> frame = render(source);
                               if (frame) {
                                   frame_spool_.add(std::as_bytes(frame->pixels()));
                               }
                               return frame.has_value();
                           }});
    }
    if (spec_.format == ClipFormat::Gif) {
        plan_sink([this] { return make_palette_sink(spec_, scratch_.path()); }, true);
    }
    const bool is_png = spec_.format == ClipFormat::Frames || spec_.format == ClipFormat::Sheet;
    plan_sink(
        [this, is_png] {
            return is_png ? make_png_sink(spec_) : make_ffmpeg_sink(spec_, scratch_.path());
        },
        spooled);
}

void Recording::plan_once(const std::function<void()>& task) {
    passes_.push_back({1, kLightWork, [task](int) {
                           task();
                           return true;
                       }});
}

// The encoder needs all the sound before the first frame, so the scene is played once just to hear
// it.
void Recording::plan_sound() {
    passes_.push_back({source_count(), kLightWork, [this](int source) { return hear(source); }});
    plan_once([this] {
        write_sound();
        session_ = take_.start();
    });
}

void Recording::plan_sink(const std::function<std::unique_ptr<FrameSink>()>& make_sink,
                          bool from_spool) {
    plan_once([this, make_sink] { sink_ = make_sink(); });
    passes_.push_back(
        {spec_.frames, 1, [this, from_spool](int index) {
             if (!sink_->ready()) {
                 return false;
             }
             std::optional<Image> frame = from_spool ? Image(spec_.size) : render(index);
             if (!frame) {
                 return false;
             }
             if (from_spool) {
                 frame_spool_.read(source_of(index), std::as_writable_bytes(frame->pixels()));
             }
             sink_->add(*std::move(frame));
             return true;
         }});
    passes_.push_back({1, 1, [this](int) { return sink_->finish(); }});
}

int Recording::source_count() const {
    return spec_.order == ClipOrder::Loop ? spec_.frames / 2 + 1 : spec_.frames;
}

int Recording::source_of(int frame) const {
    if (spec_.order == ClipOrder::Reverse) {
        return spec_.frames - 1 - frame;
    }
    return spec_.order == ClipOrder::Loop ? std::min(frame, spec_.frames - frame) : frame;
}

Cue Recording::cue_of(int source) const {
    Cue cue = take_.cue_at(1.0 * source / spec_.fps);
    const Vec2 growth = Vec2(spec_.size) / cue.view.size;
    cue.view = {Vec2(spec_.size), cue.view.centre,
                cue.view.pixels_per_metre * std::min(growth.x, growth.y)};
    return cue;
}

std::size_t Recording::samples_in(int source) const {
    const auto start_of = [this](std::int64_t frame) { return frame * kSampleRate / spec_.fps; };
    return kChannels * (start_of(source + 1) - start_of(source));
}

bool Recording::hear(int source) {
    const Cue cue = cue_of(source);
    const bool arrived = approach(session_, cue);
    for (const Event& event : session_.take_events()) {
        if (const auto sound = Sound::of(event, cue.view);
            sound && event.tick >= take_.cues.front().tick) {
            mixer_.play(*sound);
        }
    }
    if (arrived) {
        std::vector<float> samples(samples_in(source));
        mixer_.render(samples, kVolume);
        sound_spool_.add(std::as_bytes(std::span(samples)));
    }
    return arrived;
}

void Recording::write_sound() {
    std::ofstream file(scratch_.path() / kSoundFile, std::ios::binary);
    for (int frame = 0; frame < spec_.frames; ++frame) {
        std::vector<std::array<float, kChannels>> samples(samples_in(source_of(frame)) / kChannels);
        sound_spool_.read(source_of(frame), std::as_writable_bytes(std::span(samples)));
        if (spec_.order == ClipOrder::Reverse || source_of(frame) < frame) {
            std::ranges::reverse(samples);
        }
        file.write(reinterpret_cast<const char*>(samples.data()),
                   static_cast<std::streamsize>(std::span(samples).size_bytes()));
    }
    if (!file.flush()) {
        throw Error(fmt::format("{}: cannot write the sound: {}", spec_.out.string(),
                                std::generic_category().message(errno)));
    }
}

std::optional<Image> Recording::render(int source) {
    const Cue cue = cue_of(source);
    const std::size_t actions_before = session_.log_size();
    const bool arrived = approach(session_, cue);
    const int tick = session_.stage().tick();
    effects_.notice(session_.take_events(), tick);
    const bool moving = session_.simulation().in_motion();
    if (std::exchange(was_moving_, moving) || moving || session_.log_size() != actions_before ||
        effects_.active(tick - 2)) {
        still_view_.reset();
    } else if (arrived && std::exchange(still_view_, cue.view) == cue.view) {
        return last_frame_;
    }
    if (!arrived) {
        return std::nullopt;
    }
    const Frame frame = session_.frame(std::clamp(cue.tick - tick + 1, 0.0, 1.0));
    last_frame_ = renderer_.draw(frame, effects_, cue.view, {spec_.look}).read();
    if (spec_.transparent()) {
        straighten_alpha(last_frame_);
    }
    if (spec_.transparent() && spec_.format == ClipFormat::WebM) {
        bleed_colours(last_frame_);
    }
    return last_frame_;
}

double Recording::progress() const {
    double done = 0;
    double all = 0;
    for (std::size_t i = 0; i < passes_.size(); ++i) {
        all += passes_[i].weight * passes_[i].count;
        if (i <= pass_) {
            done += passes_[i].weight * (i < pass_ ? passes_[i].count : step_);
        }
    }
    return done / all;
}

bool Recording::work() {
    if (pass_ < passes_.size() && passes_[pass_].step(step_)) {
        step_ = (step_ + 1) % passes_[pass_].count;
        pass_ += step_ == 0 ? 1 : 0;
    }
    return pass_ == passes_.size();
}

}  // namespace shatterbox
