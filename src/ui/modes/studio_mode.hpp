#pragma once

#include "ui/modes/mode.hpp"
#include "ui/studio/export_dialog.hpp"
#include "ui/studio/monitor.hpp"
#include "ui/studio/preset_strip.hpp"
#include "ui/studio/studio_panel.hpp"
#include "ui/studio/timeline.hpp"

namespace shatterbox {

/// One clip that loops, to be framed, timed and exported.
class StudioMode : public Mode {
public:
    StudioMode(Desk& desk, Hand& hand, Commands& commands, Viewer& viewer, FileActions& files,
               Takes& takes, Notices& notices);

    [[nodiscard]] bool is_free_play() const override { return true; }
    [[nodiscard]] bool offers(const ToolKind& /*tool*/) const override { return false; }
    [[nodiscard]] std::string hint() const override { return {}; }
    [[nodiscard]] bool animating() const override { return true; }
    void update(double elapsed_seconds) override;
    void draw(bool ui_visible) override;

    [[nodiscard]] ExportDialog& export_dialog() { return export_dialog_; }
    /// Pauses, and goes so many frames on.
    void step(int frames);
    void restart() { director_.seek(director_.schedule().first()); }
    /// Those of the loop since the last call, to be heard.
    std::vector<Event> take_events() { return std::exchange(events_, {}); }

private:
    Hand* hand_;
    Commands* commands_;
    Viewer* viewer_;
    Takes* takes_;
    Notices* notices_;
    Director director_;
    ShotRows rows_;
    StudioPanel panel_;
    ExportDialog export_dialog_;
    PresetStrip presets_;
    Monitor monitor_;
    Timeline timeline_;
    std::vector<Event> events_;
};

}  // namespace shatterbox
