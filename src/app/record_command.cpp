#include "app/record_command.hpp"

#include <fmt/core.h>

#include <optional>
#include <utility>

#include "app/console.hpp"
#include "app/record_take.hpp"
#include "platform/interruptions.hpp"
#include "record/recording.hpp"
#include "render/gl_window.hpp"

namespace shatterbox {

void execute(const RecordCommand& command) {
    Take take = take_of(command);
    ClipSpec spec = spec_of(take);
    spec.force = command.force;
    const std::string out = spec.out.string();
    const Interruptions interruptions;
    prepare_output(spec);

    const bool has_frames = spec.format != ClipFormat::Wav;
    std::optional<GlWindow> context;
    if (has_frames) {
        context.emplace(GlWindow::Kind::Offscreen);
    }
    Recording recording(std::move(take), spec);
    ProgressLine progress("recording " + out);
    while (!recording.work()) {
        Interruptions::check(out);
        progress.show(recording.progress());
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

}  // namespace shatterbox
