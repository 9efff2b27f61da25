#pragma once

#include <optional>
#include <vector>
#include "formats/scene_file.hpp"
#include "ui/workbench.hpp"

namespace shatterbox {

/// The built-in levels as a page of thumbnails with their stars.
class LevelMenu {
public:
    /// Makes one more thumbnail each time, so that it opens at once.
    void draw(Workbench& bench);
    [[nodiscard]] bool complete() const { return cards_.size() == sources_.size(); }

private:
    struct Card {
        std::string title;
        std::shared_ptr<const Sprite> thumbnail;
    };

    void make_card();
    /// True if the player chose it.
    bool draw_card(Workbench& bench, std::size_t index, float width, bool is_next) const;
    void draw_header(Workbench& bench) const;

    std::vector<std::string> sources_ = builtin_levels();
    std::vector<Card> cards_;
    std::unique_ptr<Renderer> renderer_;  ///< Until the thumbnails are made.
};

/// The built-in level after this one; and after the last, or from anywhere else, the menu.
void open_next_level(Workbench& bench);

}  // namespace shatterbox
