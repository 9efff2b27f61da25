#include "render/viewpoint.hpp"

#include <algorithm>

namespace shatterbox {
namespace {

constexpr double kWidestAperture = 0.045;

}  // namespace

Viewpoint::Viewpoint(const Frame& frame, const View& view, const DrawOptions& options)
    : view_(view),
      lens_(Space::of_arena(frame.arena), view.orbit),
      to_pixels_(view.world_to_gl()),
      opening_lens_(lens_.space(), options.shutter.opening.value_or(view).orbit),
      opening_to_pixels_(options.shutter.opening.value_or(view).world_to_gl()),
      eye_(lens_.eye()),
      lamp_(glm::normalize(options.optics.toward_lamp.value_or(frame.room->toward_lamp))),
      shutter_ticks_(options.shutter.ticks),
      aperture_(kWidestAperture * options.optics.focus),
      pans_(options.shutter.opening.has_value()),
      edge_fade_(options.edge_fade),
      shrinkage_(options.shrinkage) {}

double Viewpoint::left_by_edge(const Bounds& pixels) const {
    const double margin = Bounds{Vec2(0), view_.size}.margin_around(pixels) - 1;
    return edge_fade_ > 0 ? std::clamp(margin / edge_fade_, 0.0, 1.0) : 1;
}

double Viewpoint::hair_pixels_at(Vec3 point) const {
    constexpr double kHair = 0.0046;  // Metres, until that is a pixel.
    constexpr double kLeastPixels = 0.8;
    const double pixels = kHair * pixels_per_metre_at(point) / shrinkage_;
    return shrinkage_ * std::max(kLeastPixels, std::min(pixels, std::pow(pixels, 0.4)));
}

double Viewpoint::chip_size() const {
    constexpr double kFullSizeFrom = 170;  // Pixels to a metre.
    return std::min(1.0, view_.pixels_per_metre / (shrinkage_ * view_.orbit.dolly * kFullSizeFrom));
}

Vec2 Viewpoint::trail(Vec3 point, Vec3 moved) const {
    const Vec3 seen = opening_lens_.homogeneous(point - moved);
    return opening_to_pixels_(Vec2(seen) / std::max(kNearest, seen.z)) - pixel_of(point);
}

}  // namespace shatterbox
