#include "render/card.hpp"

#include <algorithm>

namespace shatterbox {
namespace {

constexpr double kLeastTrail = 0.8;  ///< Pixels, as is the next. Less is drawn sharp.
constexpr double kLeastRadius = 0.55;
/// Texels: the card is squashed until its blur is this long, and its disc has this radius.
constexpr double kTrailTexels = 5;
constexpr double kRadiusTexels = 1.7;
constexpr double kLeastTexelsAcross = 5;  ///< Or a small thing would lose its shape.
constexpr int kMostTaps = 72;
/// Texels around a thing: its smoothed edge, and a clear one that samples outside it read.
constexpr double kCardMargin = 2.5;

Bounds bounds_through(const Affine& map, std::span<const Vec2> points) {
    Bounds bounds;
    for (const Vec2 point : points) {
        bounds.include(map(point));
    }
    return bounds;
}

/// Turns `way` onto the x axis.
Affine aligning(Vec2 way) {
    return {{way.x, -way.y}, {way.y, way.x}};
}

std::array<Vec2, 4> corners_through(const Affine& map, const Bounds& box) {
    return {map(box.min), map({box.max.x, box.min.y}), map(box.max), map({box.min.x, box.max.y})};
}

/// Chooses the card's axes, its taps and its opacity.
void squash(Card& card, std::span<const Vec2> points, Vec2 middle) {
    const Blur& blur = card.blur;
    const Vec2 trail = blur.trail(middle);
    const Affine turn =
        aligning(glm::length(trail) > kLeastTrail ? glm::normalize(trail) : Vec2(1, 0));
    const Vec2 size = bounds_through(turn, points).size();
    const double soft = std::min(blur.radius / kRadiusTexels, 2 + blur.radius / 7);
    const Vec2 wanted(std::max(soft, glm::length(trail) / kTrailTexels), soft);
    const Vec2 texel =
        glm::max(glm::min(wanted, glm::max(size / kLeastTexelsAcross, wanted / 6.0)), 1.0);
    if (texel != Vec2(1)) {
        card.from_frame = Affine{{1 / texel.x, 0}, {0, 1 / texel.y}} * turn;
    }
    double longest = 0;
    for (const Vec2 point : points) {
        longest = std::max(longest, glm::length(card.from_frame(blur.trail(point))));
    }
    const Vec2 radii = blur.radius / texel;
    card.taps = static_cast<int>(std::clamp(
        std::ceil(std::max(longest + 1,
                           (longest + 1.6 * radii.x) * 1.5 * radii.y + 2 * std::min(1.0, radii.y))),
        2.0, double{kMostTaps}));
    const Vec2 grown = 1.0 + (1.0 - 1.0 / texel) * texel / glm::max(size, 1.0);
    card.opacity = 1 / (grown.x * grown.y);
}

}  // namespace

void Card::shrink(double share) {
    from_frame = Affine{{share, 0}, {0, share}, Vec2(kCardMargin)} * from_frame;
    box.max = Pixel(glm::ceil(Vec2(box.max) * share + 2 * kCardMargin));
}

void Card::move_to(Pixel corner) {
    from_frame.origin += Vec2(corner - box.min);
    box = {corner, corner + box.size()};
}

std::optional<Card> card_for(std::span<const Vec2> points, Vec2 major, const Blur& blur,
                             Vec2 frame_size, double speck_pixels) {
    const Bounds sharp = bounds_through({}, points);
    double longest = 0;
    for (const Vec2 point : points) {
        longest = std::max(longest, glm::length(blur.trail(point)));
    }
    const Bounds frame = Bounds{Vec2(0), frame_size}.grown(longest + blur.radius + 1);
    if (!sharp.overlaps(frame)) {
        return std::nullopt;
    }
    Card card;
    if (longest > kLeastTrail || blur.radius > kLeastRadius) {
        card.blur = blur;
        squash(card, points, sharp.centre());
    }
    if (std::max(sharp.size().x, sharp.size().y) < speck_pixels && card.taps < 12) {
        card = {.from_frame = {{2, 0}, {0, 2}}, .blur = card.blur, .is_speck = true};
        card.taps = card.blur.radius > 0 || longest > kLeastTrail
                        ? static_cast<int>(std::min<double>(
                              kMostTaps, 2 + 2 * longest + 8 * blur.radius * blur.radius))
                        : 0;
    }
    const Affine axes = card.from_frame;
    Bounds covered = bounds_through(axes, points);
    for (const Vec2 point : card.taps > 0 ? points : std::span<const Vec2>()) {
        covered.include(axes(point + blur.trail(point)));
    }
    const Vec2 scale(glm::length(Vec2(axes.x_axis.x, axes.y_axis.x)),
                     glm::length(Vec2(axes.x_axis.y, axes.y_axis.y)));
    const Vec2 margin = kCardMargin + card.blur.radius * scale;
    const Bounds wanted = bounds_through(axes, corners_through({}, frame)).grown(kCardMargin);
    const Vec2 first = glm::floor(glm::max(covered.min - margin, wanted.min));
    const Vec2 end = glm::ceil(glm::min(covered.max + margin, wanted.max));
    if (!glm::all(glm::greaterThan(end, first))) {
        return std::nullopt;
    }
    card.from_frame.origin = -first;
    card.box.max = Pixel(end - first);
    card.corners = corners_through(axes.inverse(), {first, end});
    // A sliver that lies aslant fills little of its box.
    if (const Bounds along = bounds_through(aligning(major), points).grown(kCardMargin);
        card.taps == 0 && !card.is_speck && major != Vec2(0) &&
        along.size().x * along.size().y < card.box.max.x * card.box.max.y) {
        card.corners = corners_through(aligning(major).inverse(), along);
    }
    return card;
}

}  // namespace shatterbox
