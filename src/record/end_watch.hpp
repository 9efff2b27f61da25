#pragma once

#include "record/schedule.hpp"
#include "record/viewfinder.hpp"

namespace shatterbox {

/// Follows a take tick by tick, to find when its frame is clear or all in it is still. Where
/// there is no floor, it does not wait for the last specks to leave, and has them fade out. A
/// camera that moves while there is something to see puts the end off.
class EndWatch {
public:
    /// After the script's last action, it waits no longer than this.
    static constexpr int kLongestWaitSeconds = 30;

    EndWatch(const Take& take, const ClipSpec& spec);

    /// After each tick and its actions.
    void watch(const Session& session, const Effects& effects);
    [[nodiscard]] bool done() const { return done_; }
    [[nodiscard]] bool gave_up() const { return gave_up_; }
    /// As far as it has seen.
    [[nodiscard]] Ending ending() const { return {end_tick_, fading_}; }

private:
    /// Some of the views that the camera has from those seconds on.
    [[nodiscard]] std::vector<Viewfinder> views_from(double seconds) const;
    [[nodiscard]] std::vector<Viewfinder> views_at(int tick) const;
    [[nodiscard]] bool shows(const Viewfinder& finder, const Placed& placed, bool fades) const;
    [[nodiscard]] bool shows_piece(const Viewfinder& finder, const Piece& piece, int tick) const;
    [[nodiscard]] bool sees_motion(const Viewfinder& finder, const Session& session) const;
    [[nodiscard]] bool sees_only_stragglers(const Viewfinder& finder, const Session& session) const;
    void cut_stragglers_short();
    void wait_for_camera(const Stage& stage);

    Schedule schedule_;
    Vec2 arena_;
    Look look_;
    bool has_scenery_;  ///< Something besides the pieces shows that the camera moves.
    bool knows_speed_;  ///< An automatic speed is known only once the end is.
    int last_action_;
    int end_tick_;
    int busy_until_ = end_tick_;  ///< After this tick, only stragglers are seen.
    Range fading_{};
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
