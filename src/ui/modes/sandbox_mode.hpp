#pragma once

#include <memory>
#include <string>

#include "play/sandbox.hpp"
#include "ui/modes/mode.hpp"

namespace shatterbox {

/// Every tool and slider, with no goal.
class SandboxMode : public Mode {
public:
    SandboxMode(const ModeParts& its_parts, std::shared_ptr<Sandbox> sandbox);

    [[nodiscard]] bool offers(const ToolKind& tool) const override { return !tool.needs_editor(); }
    [[nodiscard]] Task task_for(CommandId command) override;
    [[nodiscard]] std::string hint() const override;
    void update(double elapsed_seconds) override;
    void draw(bool ui_visible) override;

private:
    void follow_rewind(double elapsed_seconds);

    std::shared_ptr<Sandbox> sandbox_;
};

}  // namespace shatterbox
