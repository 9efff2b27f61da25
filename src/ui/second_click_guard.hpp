#pragma once

#include <algorithm>

#include "geometry/vec.hpp"

namespace shatterbox {

/// Tells the second half of a double click whose first half put another control under the mouse.
/// It would otherwise press what a dialog hid, or answer a question unread.
class SecondClickGuard {
public:
    /// A click has ended on that control, which is 0 for none.
    void note_click(unsigned control, Pixel mouse, double seconds) {
        *this = {};
        control_ = control;
        place_ = mouse;
        clicked_at_ = seconds;
    }

    void note_move(Pixel mouse) {
        control_ = glm::distance(Vec2(mouse), Vec2(place_)) > kTremblePoints ? 0 : control_;
    }

    /// `seconds` have passed since the last frame began.
    void note_frame(double seconds) {
        if (frames_ > 0 && frames_ <= kFramesToChange) {
            lateness_ = std::max(lateness_, seconds);
        }
        frames_ = std::min(frames_, kFramesToChange) + 1;
    }

    /// Whether what the click did has yet to be drawn.
    [[nodiscard]] bool is_undecided() const { return control_ != 0 && frames_ < kFramesToChange; }

    [[nodiscard]] bool drops_press(unsigned control, double seconds) const {
        return control_ != 0 && control != control_ &&
               seconds - lateness_ < clicked_at_ + kDoubleClickSeconds;
    }

private:
    static constexpr double kDoubleClickSeconds = 0.5;
    static constexpr double kTremblePoints = 4;
    static constexpr int kFramesToChange = 2;  ///< One takes the click, and one shows its effect.

    unsigned control_ = 0;
    Pixel place_{};
    double clicked_at_ = 0;
    double lateness_ = 0;  ///< Seconds. A press during a slow frame is timed at that frame's end.
    int frames_ = 0;
};

}  // namespace shatterbox
