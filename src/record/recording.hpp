#pragma once

#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <vector>

#include "platform/output.hpp"
#include "record/clip_notes.hpp"
#include "record/clip_player.hpp"
#include "record/colour_tally.hpp"
#include "record/end_watch.hpp"
#include "record/sinks/frame_sink.hpp"
#include "record/spool.hpp"

namespace shatterbox {

/// Turns a take into a file, a little at a time. Destroying it before the end cancels it and leaves
/// nothing behind. It needs a current OpenGL context, unless the file is a WAV.
class Recording {
public:
    /// An estimate encodes a few short runs of frames, and writes no file.
    enum class Purpose : std::uint8_t { Write, Estimate };

    /// Throws Error if the output cannot be written.
    Recording(Take take, ClipSpec spec, Purpose purpose = Purpose::Write);

    /// Once it is done, this has the number of frames and all of its notes.
    [[nodiscard]] const ClipSpec& spec() const { return spec_; }
    /// From 0 to 1.
    [[nodiscard]] double progress() const;
    /// Once it is done: what was written, or what would be.
    [[nodiscard]] std::int64_t bytes() const { return bytes_; }
    /// Of playing the scene.
    std::vector<std::string> take_warnings();

    /// Does up to one frame's work. True once the file is in place. Throws Error.
    bool work();

private:
    /// step(i) is called until it returns true, for each i below `count`.
    struct Pass {
        int count = 0;
        double weight = 1;  ///< Roughly, the cost of a step.
        std::function<bool(int)> step;
        std::function<double()> progress{};  ///< Through a step that is called very often.
    };

    void plan_survey();
    void plan(const Schedule& schedule);
    void plan_sound(const ClipSpec& spec);
    void plan_spooling();
    void plan_encoding();
    void plan_once(const std::function<void()>& task);

    [[nodiscard]] bool needs_palette() const;
    std::optional<Image> shoot(int source);
    std::optional<Image> picture_of(int source);
    void keep(Image frame);
    /// Gives the sink that frame, if both are ready.
    bool hand_over(int source);
    void judge_size();
    void keep_sound_alone();
    void note_sound();
    [[noreturn]] void refuse_size() const;

    Take take_;
    ClipSpec spec_;
    Purpose purpose_;
    ScratchFolder scratch_;
    std::unique_ptr<const Schedule> schedule_;
    std::optional<FrameComposer> composer_;
    std::unique_ptr<ClipPlayer> player_;
    int full_count_ = 0;        ///< Of the frames, of which an estimate has only some.
    std::vector<int> shown_;    ///< The source of each frame.
    std::vector<int> spooled_;  ///< In order. It is empty if each is drawn as it is needed.
    Spool spool_{scratch_.path() / "frames.spool"};
    ColourTally tally_;
    IdleWatch idle_watch_;
    std::unique_ptr<FrameSink> sink_;
    std::optional<Image> next_frame_;
    std::size_t thrift_ = 0;  ///< How far down the table of ways to a smaller file it has gone.
    std::int64_t bytes_ = 0;
    std::vector<std::string> warnings_;  ///< Of a clip with no frames.
    std::optional<std::string> sound_note_;

    std::deque<Pass> passes_;  ///< A pass may add more.
    std::size_t pass_ = 0;
    int step_ = 0;
    std::future<void> keeping_;  ///< Last, so that it is waited for before the spool goes.
};

}  // namespace shatterbox
