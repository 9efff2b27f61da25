#pragma once

#include <memory>

#include "record/recording.hpp"
#include "ui/studio/batch_choice.hpp"
#include "ui/studio/shot_rows.hpp"
#include "ui/takes.hpp"

namespace shatterbox {

/// Every option of the shot, how large the file will be, and where it goes.
class ExportDialog {
public:
    ExportDialog(Director& director, ShotRows& rows, FileActions& files, Takes& takes)
        : director_(&director),
          rows_(&rows),
          files_(&files),
          takes_(&takes),
          list_(director, files) {}

    [[nodiscard]] bool visible() const { return visible_; }
    [[nodiscard]] bool estimating() const { return estimate_ != nullptr; }
    void show();
    /// Asks for a list of names, and then shows itself to export a clip for each.
    void choose_list();
    void close();

    /// Works on the estimate for a few milliseconds.
    void update();
    /// Down the left side, beside the picture. Returns its right edge.
    float draw();

private:
    [[nodiscard]] std::filesystem::path out() const;
    void draw_options();
    void draw_forecast();
    void draw_list();
    void draw_place();
    void suggest_path();
    /// Empty if it would replace nothing, or the player has agreed.
    std::string why_not_to_write(const ClipSpec& spec);
    void submit();

    Director* director_;
    ShotRows* rows_;
    FileActions* files_;
    Takes* takes_;
    BatchChoice list_;
    bool visible_ = false;
    std::string subject_;  ///< What the path was suggested for.
    std::string path_;
    bool gif_stands_in_ = false;        ///< For a video, which this machine cannot make.
    std::filesystem::path to_replace_;  ///< The player has been told that it exists.
    std::string problem_;               ///< Why the last path would not do.

    // The forecast, for one revision of the scene.
    int revision_ = -1;
    std::optional<ScratchFolder> scratch_;
    std::unique_ptr<Recording> estimate_;
    std::optional<std::int64_t> bytes_;
    bool is_exact_ = false;
    std::vector<std::string> notes_;
    std::string obstacle_;
};

}  // namespace shatterbox
