#include "record/frame_composer.hpp"

#include <algorithm>

#include "image/alpha.hpp"

namespace shatterbox {

void FrameComposer::set_up(const ClipSpec& spec, const Fading& fading) {
    if (spec.background != spec_.background || !spec.pixel) {
        pictures_.clear();
        palette_.reset();
    }
    spec_ = spec;
    fading_ = fading;
    renderer_.set_background(spec.background);
}

void FrameComposer::gather_colours(const Frame& frame, std::span<const VideoFrame> videos) {
    std::vector<std::shared_ptr<const Sprite>> pictures;
    pictures.reserve(frame.objects.size() + 1);
    for (const Frame::Object& object : frame.objects) {
        pictures.push_back(object.picture);
    }
    if (const auto* backdrop = std::get_if<std::shared_ptr<const Sprite>>(&spec_.background)) {
        pictures.push_back(*backdrop);
    }
    for (const Backing& backing : spec_.optics.backings) {
        pictures.push_back(backing.picture);
    }
    std::ranges::sort(pictures);
    pictures.erase(std::ranges::unique(pictures).begin(), pictures.end());
    if (pictures == pictures_ && videos.empty()) {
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
    for (const VideoFrame& video : videos) {
        std::ranges::for_each(video.image->pixels(), add);
    }
    if (const auto* colour = std::get_if<Rgba>(&spec_.background)) {
        add(*colour);
    }
    palette_ = colours.empty() ? std::nullopt : std::optional(Palette(std::move(colours)));
}

Image FrameComposer::compose(Frame frame, const Effects& effects, const View& view,
                             const Shutter& shutter, std::vector<VideoFrame> videos) {
    fading_.apply(frame, view);
    if (spec_.pixel) {
        gather_colours(frame, videos);
    }
    // A halo would become a mesh of dots where alpha is hard.
    const bool has_hard_alpha =
        spec_.pixel || (spec_.format == ClipFormat::Gif && spec_.transparent());
    Image image = renderer_
                      .draw(frame, effects, view,
                            {.look = spec_.look,
                             .hard_pixels = spec_.pixel,
                             .has_bloom = !has_hard_alpha,
                             .optics = spec_.optics,
                             .shutter = shutter,
                             .edge_fade = fading_.edge_width * view.pixels_per_metre,
                             .shrinkage = view.size.x / spec_.size.x,
                             .dust_opacity = fading_.left_at(frame.time),
                             .videos = std::move(videos)})
                      .read();
    if (spec_.transparent()) {
        straighten_alpha(image);
    }
    if (has_hard_alpha) {
        harden_alpha(image);
    }
    if (palette_) {
        palette_->apply(image);
    }
    return image;
}

}  // namespace shatterbox
