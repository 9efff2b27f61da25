#pragma once

#include "play/tuner.hpp"
#include "ui/modes/mode.hpp"

namespace shatterbox {

/// Every tool and slider, with no goal.
class SandboxMode : public Mode {
public:
    SandboxMode(Hand& hand, Toolbox& tools, Commands& commands, Viewer& viewer, FileActions& files,
                Tuner& tuner);

    [[nodiscard]] bool is_free_play() const override { return true; }
    [[nodiscard]] bool offers(const ToolKind& tool) const override { return !tool.needs_editor(); }
    [[nodiscard]] std::string hint() const override;
    void update(double elapsed_seconds) override;
    void draw(bool ui_visible) override;

private:
    Hand* hand_;
    Toolbox* tools_;
    Commands* commands_;
    Viewer* viewer_;
    FileActions* files_;
    Tuner* tuner_;
};

}  // namespace shatterbox
