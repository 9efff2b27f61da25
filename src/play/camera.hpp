#pragma once

#include "geometry/view.hpp"

namespace shatterbox {

/// Pan and zoom, away from the view that shows the whole arena.
class Camera {
public:
    /// `free` is the part of the window that the UI leaves clear. The arena is centred in the
    /// window if that keeps it clear, and otherwise in `free`.
    [[nodiscard]] View view(Vec2 arena, Vec2 window, const Bounds& free) const {
        const View fitted = View::of_arena(arena, free.size());
        const Vec2 half = arena * fitted.pixels_per_metre / 2.0;
        const Vec2 middle = glm::max(window / 2.0, glm::min(free.min + half + kGap, free.centre()));
        const Vec2 offset = (window / 2.0 - middle) * Vec2(1, -1) / fitted.pixels_per_metre;
        return {window, fitted.centre + offset + pan_, fitted.pixels_per_metre * zoom_};
    }

    /// The same part of the world with no UI around it, for a picture of `size`.
    [[nodiscard]] View clean_view(Vec2 arena, Vec2 size) const {
        const View fitted = View::of_arena(arena, size).with_front_floor(arena);
        return {size, fitted.centre + pan_, fitted.pixels_per_metre * zoom_};
    }

    /// Drags the world along by `shift` points.
    void pan(const View& view, Vec2 shift) {
        pan_ = glm::clamp(pan_ - shift * Vec2(1, -1) / view.pixels_per_metre, -kMaxPan, kMaxPan);
    }

    /// Keeps what is under `point` where it is.
    void zoom(const View& view, Vec2 point, double factor) {
        const double before = zoom_;
        zoom_ = std::clamp(zoom_ * factor, kMinZoom, kMaxZoom);
        pan(view, (view.size / 2.0 - point) * (1 - before / zoom_));
    }

private:
    static constexpr double kGap = 12;  ///< Points between the UI and the arena.
    static constexpr double kMinZoom = 0.4;
    static constexpr double kMaxZoom = 60;
    static constexpr double kMaxPan = 500;  ///< Metres.

    Vec2 pan_{};
    double zoom_ = 1;
};

}  // namespace shatterbox
