#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "ui/tools/tool.hpp"

namespace shatterbox {

/// A line of the table in toolbox.cpp.
struct ToolKind {
    const char* name = "";
    char key = 0;
    std::string_view icon;  ///< In assets/icons.
    std::unique_ptr<Tool> (*make)() = nullptr;
    std::string_view hint;
    /// If a level can give uses of it: the name of its move, and the hint for it there.
    std::string_view move{};
    std::string_view move_hint = hint;
};

std::span<const ToolKind> tool_kinds();

/// One of each tool, and the mouse that works the one in hand.
class Toolbox {
public:
    Toolbox();

    [[nodiscard]] const ToolKind& in_hand() const { return *in_hand_; }
    void take(const ToolKind& kind) { in_hand_ = &kind; }
    [[nodiscard]] Tool& tool() const { return *slot_of(*in_hand_).tool; }
    [[nodiscard]] const std::shared_ptr<const Sprite>& icon_of(const ToolKind& kind) const {
        return slot_of(kind).icon;
    }

    struct Use {
        View view;
        double progress = 1;
        std::function<bool(const ToolKind&)> is_usable;
        bool resting_selects = true;
        bool shows_badge = true;
    };
    /// Within an ImGui frame.
    void use(Hand& hand, const Use& how);

private:
    struct Slot {
        std::unique_ptr<Tool> tool;
        std::shared_ptr<const Sprite> icon;
    };

    [[nodiscard]] const Slot& slot_of(const ToolKind& kind) const {
        return slots_[&kind - tool_kinds().data()];
    }
    Pointer read_pointer(const Stage& stage, const Use& how);

    std::vector<Slot> slots_;
    const ToolKind* in_hand_;
    /// While the left button is down: the tool that it was pressed with, and where.
    const ToolKind* held_ = nullptr;
    Vec2 press_world_{};
};

}  // namespace shatterbox
