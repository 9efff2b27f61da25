#pragma once

#include "text/lettering.hpp"
#include "ui/studio/shot_rows.hpp"

namespace shatterbox {

/// What is filmed, how it breaks, and the shot's options, down the left side.
class StudioPanel {
public:
    StudioPanel(Director& director, ShotRows& rows, FileActions& files)
        : director_(&director), rows_(&rows), files_(&files) {}

    /// Returns its right edge.
    float draw();

private:
    void draw_source();
    void draw_lettering();
    void draw_break();
    void draw_setting(Setting setting);
    void draw_other_settings();

    Director* director_;
    ShotRows* rows_;
    FileActions* files_;
    Lettering lettering_;
    std::shared_ptr<const Sprite> seen_;  ///< The picture that the lettering was last taken from.
    bool lettering_changed_ = false;
};

}  // namespace shatterbox
