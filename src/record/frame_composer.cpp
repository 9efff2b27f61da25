#include "record/frame_composer.hpp"

#include <algorithm>
#include <bit>

#include "image/alpha.hpp"

namespace shatterbox {
namespace {

std::span<std::uint8_t> channels_of(Image& image) {
    return {reinterpret_cast<std::uint8_t*>(image.pixels().data()), image.pixels().size_bytes()};
}

}  // namespace

void FrameComposer::set_up(const ClipSpec& spec, const Fading& fading) {
    if (spec.background != spec_.background || !spec.pixel) {
        pictures_.clear();
        palette_.reset();
    }
    spec_ = spec;
    fading_ = fading;
    exposures_ = 0;
    renderer_.set_background(spec.background);
}

void FrameComposer::gather_colours(const Frame& frame) {
    std::vector<std::shared_ptr<const Sprite>> pictures;
    pictures.reserve(frame.objects.size() + 1);
    for (const Frame::Object& object : frame.objects) {
        pictures.push_back(object.picture);
    }
    if (const auto* backdrop = std::get_if<std::shared_ptr<const Sprite>>(&spec_.background)) {
        pictures.push_back(*backdrop);
    }
    std::ranges::sort(pictures);
    pictures.erase(std::ranges::unique(pictures).begin(), pictures.end());
    if (pictures == pictures_) {
        return;
    }
    pictures_ = std::move(pictures);
    std::vector<Rgba> colours;
    std::vector<bool> seen(std::size_t{1} << 24U);
    const auto add = [&](Rgba colour) {
        if (auto known = seen[(colour.r * 256 + colour.g) * 256 + colour.b];
            colour.a > 0 && !known) {
            known = true;
            colours.push_back(colour);
        }
    };
    for (const std::shared_ptr<const Sprite>& picture : pictures_) {
        std::ranges::for_each(picture->image().pixels(), add);
    }
    if (const auto* colour = std::get_if<Rgba>(&spec_.background)) {
        add(*colour);
    }
    palette_ = colours.empty() ? std::nullopt : std::optional(Palette(std::move(colours)));
}

void FrameComposer::expose(Frame frame, const Effects& effects, const View& view) {
    fading_.apply(frame, view);
    if (spec_.pixel) {
        gather_colours(frame);
    }
    Image image =
        renderer_
            .draw(frame, effects, view,
                  {.look = spec_.look, .hard_pixels = spec_.pixel, .optics = spec_.optics})
            .read();
    if (++exposures_ == 1) {
        first_ = std::move(image);
        return;
    }
    if (exposures_ == 2) {
        sums_.assign(channels_of(first_).begin(), channels_of(first_).end());
    }
    std::ranges::transform(sums_, channels_of(image), sums_.begin(), [](int sum, int level) {
        return static_cast<std::uint16_t>(sum + level);
    });
}

Image FrameComposer::develop() {
    Image image = std::move(first_);
    if (const int count = std::exchange(exposures_, 0); count > 1) {
        std::ranges::transform(sums_, channels_of(image).begin(), [count](int sum) {
            return static_cast<std::uint8_t>((sum + count / 2) / count);
        });
    }
    if (spec_.transparent()) {
        straighten_alpha(image);
    }
    if (palette_ || (spec_.format == ClipFormat::Gif && spec_.transparent())) {
        harden_alpha(image);
    }
    if (palette_) {
        palette_->apply(image);
    }
    return image;
}

}  // namespace shatterbox
