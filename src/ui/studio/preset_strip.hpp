#pragma once

#include <array>
#include <memory>

#include "record/clip_player.hpp"
#include "record/end_watch.hpp"
#include "ui/commands.hpp"
#include "ui/studio/director.hpp"
#include "ui/widgets/picture_box.hpp"

namespace shatterbox {

/// The presets along the top, each as a small clip of the picture in hand, and the ways out.
class PresetStrip {
public:
    PresetStrip();

    /// Makes the small clips for a few milliseconds.
    void update(const Director& director);
    /// From `left` to the window's right edge. Returns its bottom edge.
    float draw(Director& director, Commands& commands, float left);

private:
    struct Card {
        std::string name;
        const char* help = "";
        Preset preset{};
        std::vector<Image> frames{};
        PictureBox picture{};
        std::size_t shown = 0;  ///< Counted from 1.
    };
    /// The card that is being made.
    struct Work {
        Take take;
        ClipSpec spec;
        Survey survey;
        std::optional<Schedule> schedule{};
        std::unique_ptr<ClipPlayer> player{};
        std::vector<Image> sources{};
    };

    /// True once it is done.
    bool work_on(Card& card);
    /// The one that the scene's settings most likely came from, or null.
    [[nodiscard]] const Card* nearest_card(const Scene& scene) const;
    [[nodiscard]] Preset with_choices(Preset preset, const Scene& scene);
    void choose(const Card& card, Director& director);
    static bool draw_card(Card& card, Vec2 size, bool lit);

    std::vector<Card> cards_;
    Settings replaced_;  ///< The values that the last card changed.
    Shot set_aside_;     ///< The size and the background that a card had no use for.
    std::shared_ptr<const Sprite> picture_;
    std::shared_ptr<const Sprite> small_picture_;
    FrameComposer composer_;
    std::size_t next_card_ = 0;
    std::unique_ptr<Work> work_;
};

}  // namespace shatterbox
