#include "record/video_players.hpp"

#include <algorithm>
#include <set>

#include "image/cutout.hpp"
#include "platform/error.hpp"
#include "scene/scene.hpp"

namespace shatterbox {
namespace {

using Use = VideoPlayers::Use;

bool is_for_file(Use use) {
    return use == Use::Export || use == Use::BackwardExport;
}

int capacity_for(Use use, Pixel size) {
    constexpr double kLeast = 4;
    constexpr double kMost = 2000;
    constexpr double kBackwardBytes = 128 << 20;
    constexpr double kScrubbingBytes = 256 << 20;
    const double frame_bytes = 4.0 * size.x * size.y;
    switch (use) {
        case Use::BackwardExport:
            return static_cast<int>(std::clamp(kBackwardBytes / frame_bytes, kLeast, 32.0));
        case Use::Scrubbing:
            return static_cast<int>(std::clamp(kScrubbingBytes / frame_bytes, kLeast, kMost));
        case Use::Export:
        case Use::Play:
            break;
    }
    return static_cast<int>(kLeast);
}

bool takes_a_part(const Sprite& picture) {
    const PictureOptions& options = picture.extraction().options;
    return options.crop || options.colour_key;
}

bool needs_all_pixels(const Sprite& picture) {
    return takes_a_part(picture) || picture.is_pixel_art();
}

std::shared_ptr<const Image> part_of(const Image& whole, const PictureOptions& options) {
    Image part = options.crop ? whole.part(options.crop->min, options.crop->size()) : whole;
    if (options.colour_key) {
        clear_colour(part, *options.colour_key);
    }
    return std::make_shared<const Image>(std::move(part));
}

bool is_in_sight(int object, const Frame& frame) {
    const auto of_object = [object](const Frame::Piece& piece) { return piece.object == object; };
    return std::ranges::any_of(frame.pieces, of_object) ||
           std::ranges::any_of(frame.dust, of_object) ||
           std::ranges::any_of(frame.fragments, [object](const Frame::Fragment& fragment) {
               return fragment.patch.object == object;
           });
}

}  // namespace

Pixel VideoPlayers::size_for(const std::shared_ptr<const Sprite>& picture, double scale) const {
    constexpr double kMostShrinkage = 16;
    // The window may enlarge a frame a little, which lets it keep far more of them.
    const double leeway = is_for_file(use_) ? 1.001 : 1.4;
    const int shrinkage = needs_all_pixels(*picture)
                              ? 1
                              : static_cast<int>(std::clamp(leeway / scale, 1.0, kMostShrinkage));
    const Pixel size = (picture->extraction().video->size + shrinkage - 1) / shrinkage;
    // It never goes back to a smaller one, or a zoom would have it start again and again.
    const auto known = players_.find(picture);
    return known != players_.end() && known->second.size.x > size.x ? known->second.size : size;
}

VideoPlayers::Player& VideoPlayers::player_of(const std::shared_ptr<const Sprite>& picture,
                                              Pixel size) {
    const auto [found, is_new] = players_.try_emplace(picture);
    Player& player = found->second;
    if (is_new || (player.reader && player.size != size)) {
        player.reader = std::make_unique<VideoReader>(
            picture->extraction().video, VideoReader::Options{size, capacity_for(use_, size)});
        player.size = size;
    }
    return player;
}

void VideoPlayers::show(const std::shared_ptr<const Sprite>& picture, Pixel size, Time time,
                        Frames& frames) {
    if (std::ranges::count(frames.shown, picture, &VideoFrame::picture) > 0) {
        return;  // Its copies share one texture.
    }
    Player& player = player_of(picture, size);
    const Extraction& source = picture->extraction();
    const auto index_at = [&](double seconds) {
        return frame_at(*source.video, source.options.start + seconds);
    };
    std::shared_ptr<const Image> decoded;
    try {
        if (player.reader) {
            decoded = player.reader->frame(
                index_at(time.seconds), std::chrono::milliseconds(is_for_file(use_) ? 20 : 4),
                time.last ? index_at(*time.last) : VideoReader::kEndless);
            frames.is_exact = frames.is_exact && decoded;
            decoded = decoded || is_for_file(use_) ? decoded : player.reader->nearest();
            if (std::optional<std::string> warning = player.reader->take_warning()) {
                warnings_.push_back(*std::move(warning));
            }
        }
    } catch (const Error& error) {
        if (is_for_file(use_)) {
            throw;
        }
        warnings_.emplace_back(error.what());
        player.reader.reset();
    }
    if (decoded && std::exchange(player.decoded, decoded) != decoded) {
        player.shown = takes_a_part(*picture) ? part_of(*decoded, source.options) : decoded;
    }
    if (player.shown) {
        frames.shown.push_back({picture, player.shown});
    }
}

VideoPlayers::Frames VideoPlayers::frames_at(Time time, const Frame& frame, const View& view,
                                             const Scenery& scenery) {
    Frames frames;
    std::set<const Sprite*> present;
    const auto plays = [&](const std::shared_ptr<const Sprite>& picture) {
        return picture->plays() && (present.insert(picture.get()), true);
    };
    if (const auto* picture = std::get_if<std::shared_ptr<const Sprite>>(&scenery.background);
        picture != nullptr && plays(*picture)) {
        const Pixel size = covering_size((*picture)->size(), Pixel(view.size));
        // A strip that is stretched to cover the frame would be enormous.
        const bool is_modest = 1.0 * size.x * size.y < 4 * view.size.x * view.size.y;
        show(*picture, is_modest && !needs_all_pixels(**picture) ? size : size_for(*picture, 1),
             time, frames);
    }
    const double pixels_per_metre = view.pixels_per_metre / view.orbit.dolly;
    for (const Backing& backing : scenery.backings) {
        if (plays(backing.picture)) {
            show(
                backing.picture,
                size_for(backing.picture, glm::length(backing.placement.x_axis) * pixels_per_metre),
                time, frames);
        }
    }
    for (int index = 0; index < std::ssize(frame.objects); ++index) {
        if (const Frame::Object& object = frame.objects[index];
            plays(object.picture) && is_in_sight(index, frame)) {
            show(object.picture,
                 size_for(object.picture, object.metres_per_pixel * pixels_per_metre),
                 {std::max(0.0, time.seconds - object.first_tick * kSecondsPerTick), time.last},
                 frames);
        }
    }
    std::erase_if(players_,
                  [&](const auto& entry) { return !present.contains(entry.first.get()); });
    return frames;
}

}  // namespace shatterbox
