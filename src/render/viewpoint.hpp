#pragma once

#include "frame/frame.hpp"
#include "geometry/lens.hpp"
#include "render/draw_options.hpp"

namespace shatterbox {

/// How one frame is seen. Its pixels count from the bottom left, as OpenGL's do.
class Viewpoint {
public:
    /// Anything that is nearer the eye than this, in the units of Lens::distance, is not drawn.
    static constexpr double kNearest = 0.07;

    Viewpoint(const Frame& frame, const View& view, const DrawOptions& options);

    [[nodiscard]] const View& view() const { return view_; }
    [[nodiscard]] const Lens& lens() const { return lens_; }
    [[nodiscard]] Vec3 eye() const { return eye_; }
    [[nodiscard]] Vec3 toward_lamp() const { return lamp_; }
    [[nodiscard]] double shutter_ticks() const { return shutter_ticks_; }
    [[nodiscard]] bool blurs() const { return shutter_ticks_ > 0 || pans_ || aperture_ > 0; }

    [[nodiscard]] Vec2 pixel_of(Vec3 point) const { return to_pixels_(lens_.see(point)); }
    [[nodiscard]] Projective pixels_of(const Sheet& sheet) const {
        return to_pixels_ * lens_.see(sheet);
    }
    [[nodiscard]] double pixels_per_metre_at(Vec3 point) const {
        return view_.pixels_per_metre / lens_.distance(point);
    }
    /// Pixels from where a point is to where it was as the shutter opened. It has since moved by
    /// `moved`.
    [[nodiscard]] Vec2 trail(Vec3 point, Vec3 moved) const;
    /// The radius, in pixels, of the disc into which the lens spreads a point.
    [[nodiscard]] double defocus(Vec3 point) const {
        return aperture_ * std::abs(point.z) * pixels_per_metre_at(point);
    }
    /// Metres of that radius for each metre off the plane.
    [[nodiscard]] double aperture() const { return aperture_; }
    /// The width of a hair, in which cracks and bevels are measured.
    [[nodiscard]] double hair_pixels_at(Vec3 point) const;
    /// Times their usual size against a crack. That stays a pixel wide from afar, and chips do not.
    [[nodiscard]] double chip_size() const;
    /// The share of its opacity that the fade at the frame's edge leaves to what covers `pixels`.
    [[nodiscard]] double left_by_edge(const Bounds& pixels) const;

private:
    View view_;
    Lens lens_;
    Affine to_pixels_;
    Lens opening_lens_;
    Affine opening_to_pixels_;
    Vec3 eye_;
    Vec3 lamp_;
    double shutter_ticks_;
    double aperture_;
    bool pans_;
    double edge_fade_;
    double shrinkage_;
};

}  // namespace shatterbox
