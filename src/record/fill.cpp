#include "record/fill.hpp"

#include "image/compositing.hpp"
#include "record/picture_clip.hpp"

namespace shatterbox {
namespace {

constexpr Rgba kDarkFill{22, 33, 62, 255};
constexpr Rgba kLightFill{242, 239, 232, 255};

/// From 0 to 255, over what is visible. It looks at a grid of pixels.
double mean_lightness(const Image& image) {
    constexpr int kSamples = 100;  // Each way.
    const Pixel step = glm::max(image.size() / kSamples, 1);
    double sum = 0;
    double weight = 1;
    for (int y = 0; y < image.size().y; y += step.y) {
        for (int x = 0; x < image.size().x; x += step.x) {
            const Rgba pixel = image.row(y)[x];
            sum += pixel.a * (0.3 * pixel.r + 0.59 * pixel.g + 0.11 * pixel.b);
            weight += pixel.a;
        }
    }
    return sum / weight;
}

/// Each pixel becomes a square of so many.
Image enlarged(const Image& image, int times) {
    Image large(image.size() * times);
    for (int y = 0; y < large.size().y; ++y) {
        for (int x = 0; x < large.size().x; ++x) {
            large.row(y)[x] = image.row(y / times)[x / times];
        }
    }
    return large;
}

/// Only the part that is in view is scaled, since a zoom may make the whole enormous.
void draw_on(Image& sheet, const Sprite& picture, const Affine& to_sheet) {
    const Pixel first = glm::clamp(pixel_at(to_sheet.unapply(Vec2(0))), Pixel(0), picture.size());
    const Pixel end =
        glm::clamp(pixel_at(to_sheet.unapply(Vec2(sheet.size()))) + 1, first, picture.size());
    const Pixel corner = pixel_at(to_sheet(Vec2(first)) + 0.5);
    const Pixel size = glm::min(pixel_at(to_sheet(Vec2(end)) + 0.5) - corner, 2 * sheet.size());
    if (size.x <= 0 || size.y <= 0) {
        return;
    }
    const Image part = picture.image().part(first, end - first);
    const int times = picture.is_pixel_art() ? std::max(1, size.y / part.size().y) : 1;
    lay_over(sheet, resampled(times > 1 ? enlarged(part, times) : part, size), corner);
}

}  // namespace

Rgba fill_colour(const Take& take) {
    constexpr double kDimLightness = 85;
    constexpr int kSameColour = 6;
    if (const Rgba given = take.scene.shot.fill->value_or(Rgba()); given.a > 0) {
        return given;
    }
    const std::shared_ptr<const Sprite> picture =
        first_to_break(take.scene).picture(take.settings());
    const Image& image = picture->image();
    const Rgba corner = image.pixels().front();
    const auto last = image.row(image.size().y - 1);
    if (corner.a == 255 &&
        std::ranges::all_of(std::array{image.row(0).back(), last.front(), last.back()},
                            [&](Rgba other) { return difference(other, corner) <= kSameColour; }) &&
        std::abs(mean_lightness(image) - mean_lightness(Image({1, 1}, corner))) > 1) {
        return corner;
    }
    return mean_lightness(image) > kDimLightness ? kDarkFill : kLightFill;
}

Image draw_fill(const Take& take, const View& view) {
    Image sheet(Pixel(view.size), fill_colour(take));
    for (SceneObject object : take.scene.objects) {
        object.angle = 0;
        object.flip = false;
        if (object.role != LayerRole::Revealed) {
            draw_on(sheet, *object.picture(take.settings()),
                    view.world_to_screen() * object.placement());
        }
    }
    return sheet;
}

}  // namespace shatterbox
