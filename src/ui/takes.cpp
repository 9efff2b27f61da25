#include "ui/takes.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <utility>

#include "platform/child_process.hpp"
#include "platform/desktop.hpp"
#include "platform/files.hpp"
#include "platform/numbers.hpp"
#include "platform/stopwatch.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

/// Of each of the window's frames.
constexpr double kRenderMs = 30;

}  // namespace

ClipFormat Takes::chosen_format() const {
    return format_of("take" + preferences_->take_format).value_or(ClipFormat::Mp4);
}

bool Takes::lacks_ffmpeg() const {
    return is_video(chosen_format()) && !find_program("ffmpeg");
}

Shot Takes::shot() const {
    Scene scene;
    Shot& shot = scene.shot;
    shot.format = lacks_ffmpeg() ? ClipFormat::Gif : chosen_format();
    shot.without = Without::exactly(preferences_->look);
    const bool is_large = is_video(*shot.format) && viewer_->window().size_in_pixels().y >= 1000;
    shot.size = FrameSize{is_large ? Pixel(1920, 1080) : frame_size(scene)};
    return shot;
}

void Takes::toggle(Document& document) {
    if (maker_) {
        stop();
        return;
    }
    const ClipFormat format = *shot().format;
    ClipSpec spec{fresh_output_path(extension_for(format), Shelf::Videos), format,
                  shot().size->pixels};
    prepare_output(spec);  // Before the player has played for nothing.
    session_ = document.shared_session();
    maker_.emplace(viewer_->cue(*session_));
    session_->mark_take();
    if (lacks_ffmpeg()) {
        notices_->add_news(
            fmt::format("This take is a GIF, since video needs ffmpeg. {}.", how_to_get_ffmpeg()));
    }
}

void Takes::stop() {
    const std::shared_ptr<Session> session = std::exchange(session_, nullptr);
    if (const std::optional<TakeMaker> maker = std::exchange(maker_, std::nullopt)) {
        keep(*session, maker->cues());
    }
}

void Takes::record_attempt(Session& session) {
    if (const std::optional<Referee>& referee = session.referee()) {
        Cue first = viewer_->cue(session);
        first.tick = session.first_tick_since_reset();
        first.actions = kAllActions;
        Cue last = first;
        last.tick = std::max(first.tick, referee->last_tick() + kTicksPerSecond / 2.0);
        last.seconds = (last.tick - first.tick) * kSecondsPerTick;
        keep(session, {first, last});
    }
}

void Takes::keep(Session& session, std::vector<Cue> cues) {
    Take take = take_of(session, std::move(cues));
    take.scene.shot = take.scene.shot.over(shot());
    session.set_shot(take.scene.shot);
    last_ = take;
    std::filesystem::path out =
        fresh_output_path(extension_for(*take.scene.shot.format), Shelf::Videos);
    while (std::ranges::any_of(queue_, [&](const Job& other) { return other.out == out; })) {
        out.replace_filename(out.stem().string() + "+" + out.extension().string());
    }
    render(std::move(take), out, false);
}

void Takes::render(Take take, const std::filesystem::path& out, bool replaces) {
    queue_.push_back({std::move(take), out, replaces});
}

void Takes::render(const std::shared_ptr<const Batch>& batch, const std::filesystem::path& pattern,
                   bool replaces) {
    for (std::size_t line = 0; const std::filesystem::path& out : batch->outputs(pattern)) {
        queue_.push_back({{}, out, replaces, batch, line++});
    }
}

// Of a batch, only the first file is named, and only if it has something to note.
void Takes::announce(const Job& job) {
    for (std::string& warning : job.recording->take_warnings()) {
        notices_->add_error(std::move(warning));
    }
    const std::vector<std::string>& notes = job.recording->spec().notes;
    std::string news =
        fmt::format("Recorded {} ({})", job.out.string(), in_units(job.recording->bytes()));
    for (const std::string& note : notes) {
        news += "\nNote: " + note + ".";
    }
    made_of_batch_ += job.batch ? 1 : 0;
    if (!job.batch || (!notes.empty() && made_of_batch_ == 1)) {
        notices_->add_news(news);
    }
}

Takes::Job Takes::finish_job() {
    Job job = std::move(queue_.front());
    queue_.pop_front();
    if (job.batch && (queue_.empty() || queue_.front().batch != job.batch) && made_of_batch_ > 0) {
        notices_->add_news(fmt::format("Recorded {} of the list's {} clips in {}",
                                       std::exchange(made_of_batch_, 0), job.batch->size(),
                                       job.out.parent_path().string()));
    }
    return job;
}

void Takes::work_on(Job& job) {
    if (!job.recording) {
        if (job.batch) {
            job.take = job.batch->take(job.line);
            make_folder(job.out.parent_path());
        }
        ClipSpec spec = spec_of(job.take);
        spec.out = job.out;
        spec.force = job.replaces;
        job.recording = std::make_unique<Recording>(job.take, std::move(spec));
    }
    if (job.recording->work()) {
        announce(job);
        finish_job();
    }
}

void Takes::update(const Document& document, double elapsed_seconds) {
    if (session_ != document.shared_session()) {
        notices_->attempt([this] { stop(); });
    }
    if (const Pacer& pacer = viewer_->pacer; maker_) {
        maker_->add(viewer_->cue(*session_), pacer.speed(), pacer.paused() ? elapsed_seconds : 0);
    }
    for (const Stopwatch spent; !queue_.empty() && spent.milliseconds() < kRenderMs;) {
        try {
            work_on(queue_.front());
        } catch (const std::exception& error) {
            failed_.push_back(finish_job());
            failed_.back().recording.reset();
            failed_.back().cause = error.what();
        }
    }
}

void Takes::draw_failure(Commands& commands, const std::function<void(Take)>& edit) {
    Job& job = failed_.front();
    ImGui::PushTextWrapPos(em(26));
    coloured_text(job.cause, kDanger);
    ImGui::PopTextWrapPos();
    bool answered = button("Try again", "Export it once more, just as it was.");
    if (answered) {
        queue_.push_back({job.take, job.out, job.replaces, job.batch, job.line});
    }
    ImGui::SameLine();
    if (!job.batch &&
        button("Change it", "Export it from the studio, in another format or to another place.")) {
        commands.ask([edit, take = job.take] { edit(take); });
        answered = true;
    }
    ImGui::SameLine();
    if (button("Dismiss", "Write no file.") || answered) {
        failed_.pop_front();
    }
}

void Takes::draw(float lift, Commands& commands, const std::function<void(Take)>& edit) {
    if (queue_.empty() && failed_.empty()) {
        return;
    }
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    begin_card("Rendering", {window.x - em(0.8F), window.y - em(0.8F) - lift}, {1, 1});
    if (queue_.empty()) {
        draw_failure(commands, edit);
    } else {
        const std::unique_ptr<Recording>& recording = queue_.front().recording;
        ImGui::AlignTextToFramePadding();
        text(fmt::format(
            "Rendering {}{}", queue_.front().out.filename().string(),
            queue_.size() > 1 ? fmt::format(", and then {} more", queue_.size() - 1) : ""));
        ImGui::SameLine();
        progress_bar(recording ? recording->progress() : 0, em(10));
        ImGui::SameLine();
        const Take& take = queue_.front().take;
        const bool can_edit = !take.scene.in_studio && !queue_.front().batch;
        const bool edits =
            can_edit && button("Edit it first",
                               "Stop, and open it in the studio to trim it or choose its format.");
        if (can_edit) {
            ImGui::SameLine();
        }
        if (edits) {
            commands.ask([edit, take] { edit(take); });
            queue_.pop_front();
        } else if (button("Cancel", "Stop, and write no file.")) {
            const std::shared_ptr<const Batch> batch = queue_.front().batch;
            queue_.pop_front();
            std::erase_if(queue_, [&](const Job& job) { return batch && job.batch == batch; });
            made_of_batch_ = 0;
            notices_->add_news("It was cancelled.");
        }
    }
    ImGui::End();
}

}  // namespace shatterbox
