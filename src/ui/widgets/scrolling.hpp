#pragma once

#include <imgui.h>

#include "geometry/vec.hpp"

namespace shatterbox {

/// What this frame's wheel or two fingers ask of a view.
struct Scrolling {
    Vec2 pan{};          ///< Points by which to drag it.
    double notches = 0;  ///< By which to zoom in.

    /// SDL 2 cannot tell fingers from a wheel, so `pans` is the player's choice. Windows sends a
    /// pinch as Ctrl and the wheel.
    static Scrolling now(bool pans) {
        constexpr double kEmsPerNotch = 3;
        const ImGuiIO& io = ImGui::GetIO();
        const bool zooms = io.KeyCtrl || (!pans && !io.KeyShift);
        const Vec2 wheel(io.MouseWheelH, zooms ? 0 : io.MouseWheel);
        return {wheel * kEmsPerNotch * double{ImGui::GetFontSize()}, zooms ? io.MouseWheel : 0};
    }
};

}  // namespace shatterbox
