#pragma once

#include <optional>
#include <vector>
#include "formats/scene_file.hpp"
#include "play/progress.hpp"
#include "render/renderer.hpp"

namespace shatterbox {

/// The built-in levels as a page of thumbnails with their stars.
class LevelMenu {
public:
    /// Makes one more thumbnail each time, so that it opens at once. Gives the source of the level
    /// that the player chose, or an empty one for the sandbox.
    std::optional<std::string> draw(const Progress& progress, float top);
    [[nodiscard]] bool complete() const { return cards_.size() == sources_.size(); }

private:
    struct Card {
        std::string title;
        std::shared_ptr<const Sprite> thumbnail;
    };

    void make_card();
    /// True if the player chose it.
    bool draw_card(const Progress& progress, std::size_t index, float width, bool is_next);
    /// True if the player chose the sandbox.
    [[nodiscard]] bool draw_header(const Progress& progress) const;

    std::vector<std::string> sources_ = builtin_levels();
    std::vector<Card> cards_;
    SpriteTextures thumbnails_;
    std::unique_ptr<Renderer> renderer_;  ///< Until the thumbnails are made.
};

/// The source of the built-in level after this one, if there is one.
std::optional<std::string> level_after(const Level& level);

}  // namespace shatterbox
