#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "audio/mixer.hpp"
#include "platform/output.hpp"
#include "record/clip_format.hpp"
#include "record/frame_sink.hpp"
#include "record/spool.hpp"
#include "record/take.hpp"

namespace shatterbox {

/// Turns a take into a file, a little at a time. Destroying it before the end cancels it and leaves
/// nothing behind. It needs a current OpenGL context.
class Recording {
public:
    /// Throws Error if the output cannot be written.
    Recording(Take take, ClipSpec spec);

    [[nodiscard]] const ClipSpec& spec() const { return spec_; }

    /// From 0 to 1.
    [[nodiscard]] double progress() const;

    /// Of playing the scene.
    std::vector<std::string> take_warnings() { return session_.take_warnings(); }

    /// Does up to one frame's work. True once the file is in place. Throws Error.
    bool work();

private:
    /// step(i) is called until it returns true, for each i below `count`.
    struct Pass {
        int count = 0;
        double weight = 1;  ///< Roughly, the cost of a step.
        std::function<bool(int)> step;
    };

    void plan_sound();
    void plan_sink(const std::function<std::unique_ptr<FrameSink>()>& make_sink, bool from_spool);
    void plan_once(const std::function<void()>& task);

    /// The frames that are simulated, and which of them each frame of the clip shows.
    [[nodiscard]] int source_count() const;
    [[nodiscard]] int source_of(int frame) const;
    [[nodiscard]] Cue cue_of(int source) const;
    [[nodiscard]] std::size_t samples_in(int source) const;

    bool hear(int source);
    std::optional<Image> render(int source);
    void write_sound();

    Take take_;
    ClipSpec spec_;
    ScratchFolder scratch_;
    Renderer renderer_;
    Effects effects_;
    Mixer mixer_;
    Session session_ = take_.start();
    Spool sound_spool_{scratch_.path() / "sound.spool"};
    Spool frame_spool_{scratch_.path() / "frames.spool"};
    std::unique_ptr<FrameSink> sink_;
    Image last_frame_;
    std::optional<View> still_view_;  ///< Of the last frame, if nothing was moving in it.
    bool was_moving_ = true;
    std::vector<Pass> passes_;
    std::size_t pass_ = 0;
    int step_ = 0;
};

}  // namespace shatterbox
