#pragma once

#include <optional>

#include "record/frame_composer.hpp"
#include "record/schedule.hpp"
#include "record/video_players.hpp"

namespace shatterbox {

/// Plays a take, and draws its sources a little at a time.
class ClipPlayer {
public:
    /// The composer must outlive it.
    ClipPlayer(const Take& take, const ClipSpec& spec, Schedule schedule, FrameComposer& composer);

    /// Does up to one tick and one drawing, and gives the picture once it is done. Sources must be
    /// asked for in order.
    std::optional<Image> shoot(int source);
    std::vector<std::string> take_warnings();

private:
    Schedule schedule_;
    FrameComposer* composer_;
    Session session_;
    Effects effects_;
    Background background_;
    std::vector<Backing> backings_;
    VideoPlayers videos_;
    Image last_frame_;
    std::optional<View> still_view_;  ///< Of the last frame, if nothing was moving in it.
    bool was_moving_ = true;
};

}  // namespace shatterbox
