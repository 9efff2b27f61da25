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

VideoPlayers::Player& VideoPlayers::player_of(const std::shared_ptr<const Sprite>& picture,
                                              double scale) {
    constexpr double kMostShrinkage = 16;
    // The window may enlarge a frame a little, which lets it keep far more of them.
    const double leeway = is_for_file(use_) ? 1.001 : 1.4;
    const int shrinkage = takes_a_part(*picture) || picture->is_pixel_art()
                              ? 1
                              : static_cast<int>(std::clamp(leeway / scale, 1.0, kMostShrinkage));
    Player& player = players_[picture];
    if (player.shrinkage == 0 || (player.reader && shrinkage < player.shrinkage)) {
        const std::shared_ptr<const Video>& video = picture->extraction().video;
        const Pixel size = (video->size + shrinkage - 1) / shrinkage;
        player.reader = std::make_unique<VideoReader>(
            video, VideoReader::Options{size, capacity_for(use_, size)});
        player.shrinkage = shrinkage;
    }
    return player;
}

void VideoPlayers::show(const std::shared_ptr<const Sprite>& picture, double scale, Time time,
                        Frames& frames) {
    if (std::ranges::count(frames.shown, picture, &VideoFrame::picture) > 0) {
        return;  // Its copies share one texture.
    }
    Player& player = player_of(picture, scale);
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
        const Vec2 scales = view.size / Vec2((*picture)->size());
        show(*picture, std::max(scales.x, scales.y), time, frames);
    }
    const double pixels_per_metre = view.pixels_per_metre / view.orbit.dolly;
    for (const Backing& backing : scenery.backings) {
        if (plays(backing.picture)) {
            show(backing.picture, glm::length(backing.placement.x_axis) * pixels_per_metre, time,
                 frames);
        }
    }
    for (int index = 0; index < std::ssize(frame.objects); ++index) {
        if (const Frame::Object& object = frame.objects[index];
            plays(object.picture) && is_in_sight(index, frame)) {
            show(object.picture, object.metres_per_pixel * pixels_per_metre,
                 {std::max(0.0, time.seconds - object.first_tick * kSecondsPerTick), time.last},
                 frames);
        }
    }
    std::erase_if(players_,
                  [&](const auto& entry) { return !present.contains(entry.first.get()); });
    return frames;
}

}  // namespace shatterbox
