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
    enum class Place : std::uint8_t { Sandbox, Editor, Both };

    const char* name = "";
    char key = 0;
    Place place = Place::Both;  ///< Where it is offered, other than in a level.
    std::string_view icon;      ///< In assets/icons.
    std::unique_ptr<Tool> (*make)() = nullptr;
    std::string_view hint;
    /// If a level can give uses of it: the name of its move, and the hint for it there.
    std::string_view move{};
    std::string_view move_hint = hint;

    /// Whether it sets a scene up, and so is one of the editor's.
    [[nodiscard]] bool builds() const { return place != Place::Sandbox; }
    [[nodiscard]] bool needs_editor() const { return place == Place::Editor; }
};

std::span<const ToolKind> tool_kinds();
/// Whether it is Crumble, where that makes embers and there is wood.
bool is_torch(const ToolKind& tool, const Stage& stage);
// What a level calls it, and says of it.
const char* name_in_level(const ToolKind& tool, const Stage& stage);
std::string_view hint_in_level(const ToolKind& tool, const Stage& stage);
/// The name must be in the table.
const ToolKind& tool_named(std::string_view name);

/// One of each tool, and the mouse that works the one in hand.
class Toolbox {
public:
    Toolbox();

    [[nodiscard]] const ToolKind& in_hand() const { return *in_hand_; }
    void take(const ToolKind& kind) { in_hand_ = &kind; }
    [[nodiscard]] Tool& tool() const { return *slot_of(*in_hand_).tool; }
    [[nodiscard]] const std::shared_ptr<const Sprite>& icon_of(const ToolKind& kind,
                                                               const Stage& stage) const {
        return is_torch(kind, stage) ? fire_icon_ : slot_of(kind).icon;
    }
    /// Drops a slice or a throw that is being aimed.
    void cancel_aim() { held_ = held_ != nullptr && !held_->move.empty() ? nullptr : held_; }

    struct Use {
        View view;
        double progress = 1;
        std::function<bool(const ToolKind&)> is_usable;
        bool resting_selects = true;
        bool shows_badge = true;
    };
    /// Within an ImGui frame.
    void use(ToolContext& context, const Use& how);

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
    std::shared_ptr<const Sprite> fire_icon_;
    const ToolKind* in_hand_;
    /// While the left button is down: the tool that it was pressed with, and where.
    const ToolKind* held_ = nullptr;
    Vec2 press_world_{};
    Vec2 rested_at_{};  ///< On the screen.
};

}  // namespace shatterbox
