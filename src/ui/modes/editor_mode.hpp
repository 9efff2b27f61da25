#pragma once

#include "ui/modes/mode.hpp"

namespace shatterbox {

/// A level that is being made: the tools that build, with time standing still.
class EditorMode : public Mode {
public:
    EditorMode(Hand& hand, Toolbox& tools, Commands& commands, Viewer& viewer, FileActions& files);

    [[nodiscard]] bool is_free_play() const override { return true; }
    [[nodiscard]] bool offers(const ToolKind& tool) const override { return tool.builds(); }
    [[nodiscard]] std::string hint() const override { return std::string(tools_->in_hand().hint); }
    void update(double elapsed_seconds) override;
    void draw(bool ui_visible) override;

private:
    Hand* hand_;
    Toolbox* tools_;
    Commands* commands_;
    Viewer* viewer_;
    FileActions* files_;
};

}  // namespace shatterbox
