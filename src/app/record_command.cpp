#include "app/record_command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "app/console.hpp"
#include "app/record_take.hpp"
#include "platform/files.hpp"
#include "platform/interruptions.hpp"
#include "record/batch.hpp"
#include "record/recording.hpp"
#include "render/gl_window.hpp"

namespace shatterbox {

namespace {

/// The context is made once the output is known to be possible, if it is needed.
void record_clip(Take take, bool force, std::optional<GlWindow>& context) {
    ClipSpec spec = spec_of(take);
    spec.force = force;
    const std::string out = spec.out.string();
    prepare_output(spec);

    const bool has_frames = spec.format != ClipFormat::Wav;
    if (has_frames && !context) {
        context.emplace(GlWindow::Kind::Offscreen);
    }
    Recording recording(std::move(take), spec);
    ProgressLine progress("recording " + out);
    try {
        while (!recording.work()) {
            Interruptions::check(out);
            progress.show(recording.progress());
        }
    } catch (const Error&) {
        Interruptions::check(out);  // Ctrl+C ends each ffmpeg too, which is no fault of a video's.
        throw;
    }
    progress.clear();
    print_warnings(recording.take_warnings());
    for (const std::string& note : recording.spec().notes) {
        print_message(fmt::format("note: {}: {}", out, note));
    }
    const int frames = recording.spec().frames;
    print_message(has_frames ? fmt::format("wrote {}: {} frames of {}x{}", out, frames, spec.size.x,
                                           spec.size.y)
                             : fmt::format("wrote {}: {:.2f} s of sound", out, frames / spec.fps));
}

void record_batch(Take pattern, const RecordCommand& command, std::optional<GlWindow>& context) {
    const std::string out = *pattern.scene.shot.out;
    if (std::ranges::none_of(pattern.scene.objects, has_line_mark)) {
        throw UsageError("--each needs a text with {} in it for the line, such as 'text:{}'");
    }
    if (out.find(kLineMark) == std::string::npos) {
        throw UsageError(fmt::format(
            "{}: with --each, OUT needs {{}} in it for the line, such as 'cards/{{}}.mov'", out));
    }
    const bool has_height = command.shot.text_height.given() || *pattern.scene.shot.text_height > 0;
    const Batch batch(std::move(pattern), command.list,
                      has_height ? Batch::Height::ItsOwn : Batch::Height::AtMostItsOwn);
    int failures = 0;
    for (std::size_t index = 0; const std::filesystem::path& file : batch.outputs(out)) {
        try {
            Take take = batch.take(index++);
            take.scene.shot.out = file.string();
            make_folder(full_path(file).parent_path());
            record_clip(std::move(take), command.force, context);
        } catch (const Error& error) {
            if (Interruptions::came()) {
                throw;
            }
            print_message(error.what());
            ++failures;
        }
    }
    if (failures > 0) {
        throw Error(fmt::format("{} of {} clips could not be made", failures, batch.size()));
    }
}

}  // namespace

void execute(const RecordCommand& command) {
    Take take = take_of(command);
    const Interruptions interruptions;
    std::optional<GlWindow> context;
    if (command.list.empty()) {
        record_clip(std::move(take), command.force, context);
    } else {
        record_batch(std::move(take), command, context);
    }
}

}  // namespace shatterbox
