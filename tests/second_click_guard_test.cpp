#include "ui/second_click_guard.hpp"

#include <gtest/gtest.h>

namespace shatterbox {
namespace {

/// Control 7 was clicked at 10 s, and two frames of that length have been drawn since.
SecondClickGuard after_click(double frame_seconds = 0.016) {
    SecondClickGuard guard;
    guard.note_click(7, {50, 50}, 10);
    for (int frame = 0; frame < 2; ++frame) {
        EXPECT_TRUE(guard.is_undecided());
        guard.note_frame(frame_seconds);
    }
    EXPECT_FALSE(guard.is_undecided());
    return guard;
}

TEST(SecondClick, IsDroppedOnlyOnAnotherControlAndSoon) {
    EXPECT_TRUE(after_click().drops_press(8, 10.2));
    EXPECT_TRUE(after_click().drops_press(0, 10.2));
    EXPECT_FALSE(after_click().drops_press(7, 10.2));
    EXPECT_FALSE(after_click().drops_press(8, 10.6));
    EXPECT_TRUE(after_click(0.4).drops_press(8, 10.6));
}

TEST(SecondClick, CountsAfterAMoveOrAStillWindowsPause) {
    SecondClickGuard guard = after_click();
    guard.note_frame(0.016);
    guard.note_frame(5);
    EXPECT_FALSE(guard.drops_press(8, 15));
    guard.note_move({52, 50});
    EXPECT_TRUE(guard.drops_press(8, 10.2));
    guard.note_move({60, 50});
    EXPECT_FALSE(guard.drops_press(8, 10.2));
}

}  // namespace
}  // namespace shatterbox
