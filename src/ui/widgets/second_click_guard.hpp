#pragma once

#include <algorithm>

#include "geometry/vec.hpp"

namespace shatterbox {

/// Tells the second half of a double click on a button that closes a dialog or asks a question.
/// That click would otherwise land on what the dialog hid, or answer the question unread.
class SecondClickGuard {
public:
    /// Such a button has been clicked there.
    void arm(Vec2 mouse) {
        place_ = mouse;
        seconds_left_ = kDoubleClickSeconds;
    }

    /// A slow frame counts as a short one, since a click that is made during it arrives late.
    void pass_frame(double seconds) { seconds_left_ -= std::min(seconds, kLongestFrameSeconds); }

    void follow(Vec2 mouse) {
        seconds_left_ = glm::distance(mouse, place_) > kTremblePoints ? 0 : seconds_left_;
    }

    [[nodiscard]] bool drops_click() const { return seconds_left_ > 0; }

private:
    static constexpr double kDoubleClickSeconds = 0.5;
    static constexpr double kLongestFrameSeconds = 0.15;
    static constexpr double kTremblePoints = 4;

    Vec2 place_{};
    double seconds_left_ = 0;
};

}  // namespace shatterbox
