#pragma once

#include <future>
#include <span>

#include "text/installed_fonts.hpp"
#include "ui/file_actions.hpp"
#include "ui/studio/director.hpp"

namespace shatterbox {

/// The words of the selected layer, and how they are set.
class TextRows {
public:
    TextRows(Director& director, FileActions& files) : director_(&director), files_(&files) {}

    /// The field for the words, and their colour. Typing in it replaces a lone picture.
    void draw_words();
    /// The font, the height and the alignment of a text.
    void draw_style();

private:
    void follow_selection();
    void draw_font();
    void draw_font_list();
    void use_font(std::string font);

    Director* director_;
    FileActions* files_;
    Lettering lettering_;
    PictureOptions options_;
    std::shared_ptr<const Sprite> seen_;  ///< The picture that those two were last taken from.
    std::size_t layer_ = 0;               ///< Which has that picture.
    bool has_changed_ = false;            ///< The text has yet to be drawn as it now is.
    std::string font_search_;
    std::future<std::span<const InstalledFont>> coming_fonts_;
    std::optional<std::span<const InstalledFont>> fonts_;
};

}  // namespace shatterbox
