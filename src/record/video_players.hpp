#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "render/background.hpp"
#include "video/video_reader.hpp"

namespace shatterbox {

/// Finds what each video of a frame shows, with a reader for each.
class VideoPlayers {
public:
    enum class Use : std::uint8_t {
        Export,          ///< Frames are asked for in order. A failure throws Error.
        BackwardExport,  ///< The same, from the last to the first.
        Play,            ///< It hardly waits, and a failure is only a warning.
        Scrubbing,       ///< The same, and it keeps many frames.
    };
    /// Besides a frame's own objects, these may play.
    struct Scenery {
        Background background{};
        std::span<const Backing> backings{};
    };
    struct Time {
        double seconds = 0;
        std::optional<double> last{};  ///< None later will be asked for.
    };
    struct Frames {
        std::vector<VideoFrame> shown;
        bool is_exact = true;  ///< Otherwise one has yet to come, and the nearest stands in.
    };

    explicit VideoPlayers(Use use) : use_(use) {}

    Frames frames_at(Time time, const Frame& frame, const View& view, const Scenery& scenery);
    /// Whether the last frame had any video.
    [[nodiscard]] bool any() const { return !players_.empty(); }
    std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

private:
    struct Player {
        std::unique_ptr<VideoReader> reader;  ///< Null once it has failed.
        Pixel size{};                         ///< Of its frames.
        std::shared_ptr<const Image> decoded{};
        std::shared_ptr<const Image> shown{};  ///< The same, with its crop and colour key.
    };

    /// For a picture one of whose pixels covers `scale` of the view's.
    [[nodiscard]] Pixel size_for(const std::shared_ptr<const Sprite>& picture, double scale) const;
    Player& player_of(const std::shared_ptr<const Sprite>& picture, Pixel size);
    void show(const std::shared_ptr<const Sprite>& picture, Pixel size, Time time, Frames& frames);

    Use use_;
    std::map<std::shared_ptr<const Sprite>, Player> players_;
    std::vector<std::string> warnings_;
};

}  // namespace shatterbox
