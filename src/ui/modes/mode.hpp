#pragma once

#include <memory>
#include <string>

#include "ui/commands.hpp"
#include "ui/file_actions.hpp"
#include "ui/tools/toolbox.hpp"
#include "ui/viewer.hpp"

namespace shatterbox {

/// A way of using the window on a document. All that differs between the sandbox, a level and the
/// studio is behind this.
class Mode {
public:
    Mode() = default;
    Mode(const Mode&) = delete;
    Mode(Mode&&) = delete;
    Mode& operator=(const Mode&) = delete;
    Mode& operator=(Mode&&) = delete;
    virtual ~Mode() = default;

    /// Whether the player may undo, tune and use presets.
    [[nodiscard]] virtual bool is_free_play() const = 0;
    [[nodiscard]] virtual bool offers(const ToolKind& tool) const = 0;
    /// One line, or none.
    [[nodiscard]] virtual std::string hint() const = 0;
    /// Whether it needs frames even if nothing else happens.
    [[nodiscard]] virtual bool animating() const { return false; }

    /// Once a frame, after the ticks.
    virtual void update(double elapsed_seconds) = 0;
    /// Its panels, and the viewer's free area beside them.
    virtual void draw(bool ui_visible) = 0;
};

}  // namespace shatterbox
