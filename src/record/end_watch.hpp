#pragma once

#include "record/clip_format.hpp"
#include "record/framing.hpp"

namespace shatterbox {

/// Follows a take tick by tick, to find when its frame is clear or all in it is still.
class EndWatch {
public:
    /// After the script's last action, it waits no longer than this.
    static constexpr int kLongestWaitSeconds = 30;

    EndWatch(const Take& take, const ClipSpec& spec);

    /// After each tick and its actions.
    void watch(const Session& session, const Effects& effects);
    [[nodiscard]] bool done() const { return done_; }
    [[nodiscard]] bool gave_up() const { return gave_up_; }
    /// The first from which nothing changes, as far as it has seen.
    [[nodiscard]] int end_tick() const { return end_tick_; }

private:
    [[nodiscard]] bool sees_motion(const Session& session) const;

    Bounds box_;
    Fading fading_;
    Look look_;
    int last_action_;
    int end_tick_;
    bool done_ = false;
    bool gave_up_ = false;
};

/// Plays a take for nothing but its end.
class Survey {
public:
    Survey(const Take& take, const ClipSpec& spec) : session_(take.start()), watch_(take, spec) {}

    /// By one tick.
    const EndWatch& advance() {
        session_.play_script();
        effects_.notice(session_.take_events(), session_.stage().tick());
        watch_.watch(session_, effects_);
        session_.step();
        return watch_;
    }

private:
    Session session_;
    Effects effects_;
    EndWatch watch_;
};

}  // namespace shatterbox
