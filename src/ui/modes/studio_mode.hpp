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
    StudioMode(const ModeParts& its_parts, std::shared_ptr<StudioClip> clip);

    [[nodiscard]] Task task_for(CommandId command) override;
    void take_picture(const std::shared_ptr<const Sprite>& sprite, Vec2 point) override;
    [[nodiscard]] bool can_replace_picture() const override { return director_.has_composition(); }
    void replace_picture(const std::string& /*object*/,
                         const std::shared_ptr<const Sprite>& sprite) override {
        take_picture(sprite, {});
    }
    [[nodiscard]] Preset preset() const override;
    void use_preset(const Preset& preset) override;
    [[nodiscard]] bool offers(const ToolKind& /*tool*/) const override { return false; }
    [[nodiscard]] std::string hint() const override { return {}; }
    [[nodiscard]] bool animating() const override { return true; }
    [[nodiscard]] bool keys_must_wait() const override { return director_.frames_to_words > 0; }
    void update(double elapsed_seconds) override;
    void draw(bool ui_visible) override;

    void close_dialog() override { export_dialog_.close(); }
    std::optional<Excerpt> take_excerpt() override { return std::exchange(excerpt_, {}); }

private:
    /// Pauses, and goes so many frames on.
    void step(int frames);

    Director director_;
    ShotRows rows_;
    ExportDialog export_dialog_;
    StudioPanel panel_;
    PresetStrip presets_;
    Monitor monitor_;
    Timeline timeline_;
    ClipSound sound_;
    std::optional<Excerpt> excerpt_;
};

}  // namespace shatterbox
