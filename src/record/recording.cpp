#include "record/recording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "platform/background.hpp"
#include "platform/error.hpp"
#include "platform/numbers.hpp"
#include "record/sinks/animation_sink.hpp"
#include "record/sinks/ffmpeg_sink.hpp"
#include "record/sinks/png_sinks.hpp"
#include "record/soundtrack.hpp"

namespace shatterbox {
namespace {

constexpr double kLightWork = 0.05;
constexpr int kSampleRuns = 7;
constexpr int kFramesInRun = 4;

/// A way to a smaller file: less quality, and only every so many frames.
struct Thrift {
    double quality = 1;
    int stride = 1;
};
// clang-format off
constexpr auto kThrifts = std::to_array<Thrift>({
    {1, 1}, {0.8, 1}, {0.6, 1}, {0.4, 1}, {0.25, 1}, {0.5, 2}, {0.25, 2}, {0.25, 3}, {0, 4}});
// clang-format on

/// Pixel art keeps its colours. A video spends its bytes better with all of its frames, and PNGs
/// are read by programs that count on theirs.
Thrift thrift_for(const ClipSpec& spec, std::size_t level) {
    const Thrift thrift = kThrifts[level];
    if (is_video(spec.format)) {
        return {1 - static_cast<double>(level) / (kThrifts.size() - 1), 1};
    }
    return {spec.pixel ? 1 : thrift.quality, is_png(spec.format) ? 1 : thrift.stride};
}

ClipSpec prepared(ClipSpec spec) {
    prepare_output(spec);
    return spec;
}

std::vector<int> frames_to_make(const Schedule& schedule, Recording::Purpose purpose) {
    const bool samples =
        purpose == Recording::Purpose::Estimate && schedule.count() > kSampleRuns * kFramesInRun;
    std::vector<int> frames(samples ? kSampleRuns * kFramesInRun : schedule.count());
    for (int i = 0; i < std::ssize(frames); ++i) {
        const int run = i / kFramesInRun;
        const int run_start =
            (2 * run + 1) * schedule.count() / (2 * kSampleRuns) - kFramesInRun / 2;
        frames[i] = schedule.first() + (samples ? run_start + i % kFramesInRun : i);
    }
    return frames;
}

std::unique_ptr<FrameSink> make_sink(const ClipSpec& spec, const ColourTally& tally,
                                     const std::filesystem::path& scratch) {
    if (is_video(spec.format)) {
        return make_ffmpeg_sink(spec, scratch);
    }
    // From 255, which leaves a GIF one for transparency, down to 16.
    const auto colours = static_cast<std::size_t>(std::min(255.0, std::exp2(4 + 4 * spec.quality)));
    std::optional<Palette> palette;
    if (spec.format == ClipFormat::Gif || (spec.quality < 1 && spec.format != ClipFormat::WebP)) {
        palette.emplace(tally.choose(colours));
    }
    return is_png(spec.format) ? make_png_sink(spec, std::move(palette))
                               : make_animation_sink(spec, std::move(palette), scratch);
}

}  // namespace

Recording::Recording(Take take, ClipSpec spec, Purpose purpose)
    : take_(std::move(take)),
      spec_(prepared(std::move(spec))),
      purpose_(purpose),
      scratch_(spec_.out) {
    if (Schedule::needs_end(take_)) {
        plan_survey();
    } else {
        plan(Schedule(take_, spec_));
    }
}

void Recording::plan_once(const std::function<void()>& task) {
    passes_.push_back({1, kLightWork, [task](int) {
                           task();
                           return true;
                       }});
}

void Recording::plan_survey() {
    const auto survey = std::make_shared<Survey>(take_, spec_);
    passes_.push_back(
        {1, kLightWork, [this, survey](int) {
             const EndWatch& watch = survey->advance();
             if (watch.gave_up()) {
                 spec_.notes.push_back(
                     fmt::format("it is still moving {} s after the last action, so it ends there",
                                 EndWatch::kLongestWaitSeconds));
             }
             if (watch.done()) {
                 plan(Schedule(take_, spec_, watch.ending()));
             }
             return watch.done();
         }});
}

void Recording::plan(const Schedule& schedule) {
    full_count_ = spec_.frames = schedule.count();
    prepare_output(spec_);  // Only now is it known how many pages a sheet has.
    if (std::optional<std::string> note = note_on_pages(spec_)) {
        spec_.notes.push_back(*std::move(note));
    }
    if (take_.scene.shot.trim->min * spec_.fps >= schedule.length()) {
        throw UsageError(fmt::format(
            "{}: the trim starts at {} s, and the clip is only {:.2f} s long", spec_.out.string(),
            take_.scene.shot.trim->min, schedule.length() / spec_.fps));
    }
    std::ranges::move(notes_on_timing(take_, schedule), std::back_inserter(spec_.notes));
    for (const int frame : frames_to_make(schedule, purpose_)) {
        shown_.push_back(schedule.source_of(frame));
    }
    schedule_ = std::make_unique<const Schedule>(schedule);
    if (spec_.format == ClipFormat::Wav) {
        plan_sound(spec_);
        plan_once([this] { keep_sound_alone(); });
        return;
    }
    player_ = std::make_unique<ClipPlayer>(take_, spec_, schedule, composer_.emplace());
    if (std::ranges::adjacent_find(shown_, std::greater_equal()) != shown_.end() ||
        needs_palette() || spec_.max_bytes > 0) {
        plan_spooling();
    }
    plan_encoding();
}

void Recording::plan_sound(const ClipSpec& spec) {
    // An estimate has as much of the sound as of the frames, from the middle.
    Range part = schedule_->sound_kept();
    const double left_out = (full_count_ - static_cast<double>(shown_.size())) / spec_.fps;
    part = {part.min + left_out / 2, part.max - left_out / 2};
    const auto sound =
        std::make_shared<Soundtrack>(take_, spec, *schedule_, part, scratch_.path() / kSoundFile);
    passes_.push_back({1, kLightWork * full_count_,
                       [this, sound](int) {
                           if (!sound->work()) {
                               return false;
                           }
                           warnings_ = sound->take_warnings();
                           sound_note_ = sound->shortfall();
                           return true;
                       },
                       [sound] { return sound->progress(); }});
}

void Recording::keep_sound_alone() {
    const std::filesystem::path made = scratch_.path() / kSoundFile;
    bytes_ = static_cast<std::int64_t>(std::filesystem::file_size(made)) * full_count_ /
             std::ssize(shown_);
    if (purpose_ == Purpose::Estimate) {
        return;
    }
    if (spec_.max_bytes > 0 && bytes_ > spec_.max_bytes) {
        refuse_size();
    }
    Output output;
    output.add_made(spec_.out, made);
    output.commit();
    note_sound();
}

void Recording::note_sound() {
    if (sound_note_) {
        spec_.notes.push_back(*sound_note_);
    }
}

void Recording::refuse_size() const {
    throw Error(
        fmt::format("{}: at its smallest it has {} bytes, and the limit is {}; lower {}",
                    spec_.out.string(), bytes_, spec_.max_bytes,
                    spec_.format == ClipFormat::Wav ? "the length" : "the size or the length"));
}

bool Recording::needs_palette() const {
    return spec_.format == ClipFormat::Gif || (spec_.max_bytes > 0 && !is_video(spec_.format));
}

void Recording::plan_spooling() {
    spooled_ = shown_;
    std::ranges::sort(spooled_);
    spooled_.erase(std::ranges::unique(spooled_).begin(), spooled_.end());
    if (const auto* colour = std::get_if<Rgba>(&spec_.background);
        colour != nullptr && colour->a > 0) {
        tally_.keep(*colour);
    }
    passes_.push_back({static_cast<int>(spooled_.size()), 1, [this](int index) {
                           std::optional<Image> frame = shoot(spooled_[index]);
                           if (!frame) {
                               return false;
                           }
                           keep(*std::move(frame));
                           return true;
                       }});
    plan_once([this] { keeping_.get(); });
}

void Recording::keep(Image frame) {
    if (keeping_.valid()) {
        keeping_.get();
    }
    keeping_ = in_background([this, image = std::move(frame)] {
        if (needs_palette()) {
            tally_.add(image);
        }
        spool_.add(std::as_bytes(image.pixels()));
    });
}

std::optional<Image> Recording::shoot(int source) {
    std::optional<Image> frame = player_->shoot(source);
    if (frame) {
        idle_watch_.add(*frame);
    }
    return frame;
}

std::optional<Image> Recording::picture_of(int source) {
    if (spooled_.empty()) {
        return shoot(source);
    }
    Image frame(spec_.size);
    spool_.read(std::ranges::lower_bound(spooled_, source) - spooled_.begin(),
                std::as_writable_bytes(frame.pixels()));
    return frame;
}

// A frame is drawn while the sink works on the one before.
bool Recording::hand_over(int source) {
    const bool was_ready = sink_->ready();
    if (!next_frame_) {
        next_frame_ = picture_of(source);
    }
    if (!next_frame_ || !(was_ready || sink_->ready())) {
        return false;
    }
    sink_->add(*std::move(next_frame_));
    next_frame_.reset();
    return true;
}

void Recording::plan_encoding() {
    const Thrift thrift = thrift_for(spec_, thrift_);
    ClipSpec spec = spec_;
    spec.quality = thrift.quality;
    spec.fps /= thrift.stride;
    spec.frames = (static_cast<int>(shown_.size()) + thrift.stride - 1) / thrift.stride;
    if (!spec.codecs.audio.empty()) {
        // Asking for the first frame has any videos decoded while the sound is made.
        plan_once([this] { next_frame_ = picture_of(shown_.front()); });
        plan_sound(spec);
    }
    plan_once([this, spec] {
        sink_.reset();
        sink_ = make_sink(spec, tally_, scratch_.path());
    });
    passes_.push_back({spec.frames, 1, [this, thrift, last = spec.frames - 1](int index) {
                           // However many are dropped, a clip ends as it should.
                           const int source = index == last && index > 0
                                                  ? shown_.back()
                                                  : shown_[index * thrift.stride];
                           return hand_over(source);
                       }});
    passes_.push_back({1, 1, [this](int) { return sink_->finish(); }});
    plan_once([this] { judge_size(); });
}

void Recording::judge_size() {
    bytes_ = sink_->bytes();
    if (purpose_ == Purpose::Estimate) {
        bytes_ = bytes_ * full_count_ / std::ssize(shown_);
        return;
    }
    const Thrift used = thrift_for(spec_, thrift_);
    if (spec_.max_bytes == 0 || bytes_ <= spec_.max_bytes) {
        sink_->commit();
        // An earlier note may have given the cause.
        if (const std::optional<std::string> note = idle_watch_.note(spec_.frames);
            note && std::ranges::none_of(spec_.notes, [](const std::string& earlier) {
                return earlier.starts_with("nothing ");
            })) {
            spec_.notes.push_back(*note);
        }
        note_sound();
        spec_.frames = (spec_.frames + used.stride - 1) / used.stride;
        if (thrift_ > 0) {
            spec_.notes.push_back(fmt::format(
                "to fit in {}, it has {}{}", in_units(spec_.max_bytes),
                used.quality < 1 ? "less quality" : "its colours",
                used.stride > 1
                    ? fmt::format(" and {:.4g} frames a second", spec_.fps / used.stride)
                    : ""));
        }
        return;
    }
    const auto is_same = [&](const Thrift& other) {
        return other.quality == used.quality && other.stride == used.stride;
    };
    while (thrift_ < kThrifts.size() && is_same(thrift_for(spec_, thrift_))) {
        ++thrift_;
    }
    if (thrift_ == kThrifts.size()) {
        refuse_size();
    }
    plan_encoding();
}

std::vector<std::string> Recording::take_warnings() {
    return player_ ? player_->take_warnings() : std::exchange(warnings_, {});
}

double Recording::progress() const {
    double done = 0;
    double all = 0;
    for (std::size_t i = 0; i < passes_.size(); ++i) {
        all += passes_[i].weight * passes_[i].count;
        if (i < pass_) {
            done += passes_[i].weight * passes_[i].count;
        } else if (i == pass_) {
            done += passes_[i].weight * (step_ + (passes_[i].progress ? passes_[i].progress() : 0));
        }
    }
    return done / all;
}

bool Recording::work() {
    if (pass_ < passes_.size() && passes_[pass_].step(step_)) {
        step_ = (step_ + 1) % passes_[pass_].count;
        if (step_ == 0) {
            Pass& done = passes_[pass_++];
            done = {done.count, done.weight, nullptr};  // It may hold a whole session.
        }
    }
    return pass_ == passes_.size();
}

}  // namespace shatterbox
