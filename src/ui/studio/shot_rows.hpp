#pragma once

#include <string>

#include "scene/shot_options.hpp"
#include "ui/file_actions.hpp"
#include "ui/studio/director.hpp"

namespace shatterbox {

/// The controls of a shot's options, each made from its declaration.
class ShotRows {
public:
    ShotRows(Director& director, FileActions& files, Notices& notices)
        : director_(&director), files_(&files), notices_(&notices) {}

    void draw(const ShotOption& option);
    void draw(ShotGroup group);
    /// With the options that only the chosen format has.
    void draw_format();
    /// Those that the chosen format has.
    void draw_sound();
    /// One for each part of the look.
    void draw_look_switches();

private:
    std::optional<std::string> draw_text(const ShotOption& option, std::string text);
    void set(const ShotOption& option, const std::string& text);

    Director* director_;
    FileActions* files_;
    Notices* notices_;
    std::string typed_;  ///< In the field that has the keyboard.
};

}  // namespace shatterbox
