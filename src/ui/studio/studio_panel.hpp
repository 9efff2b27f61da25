#pragma once

#include "ui/studio/export_dialog.hpp"
#include "ui/studio/shot_rows.hpp"
#include "ui/studio/text_rows.hpp"

namespace shatterbox {

/// What is filmed, how it breaks, and the shot's options, down the left side.
class StudioPanel {
public:
    StudioPanel(Director& director, ShotRows& rows, FileActions& files, ExportDialog& exports)
        : director_(&director),
          rows_(&rows),
          files_(&files),
          exports_(&exports),
          text_(director, files) {}

    /// Returns its right edge.
    float draw();

private:
    void draw_source();
    void draw_picture_rows(const Sprite& sprite);
    void draw_notes();
    void draw_break();
    void draw_setting(Setting setting);
    void draw_other_settings();

    Director* director_;
    ShotRows* rows_;
    FileActions* files_;
    ExportDialog* exports_;
    TextRows text_;
};

}  // namespace shatterbox
