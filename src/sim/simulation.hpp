#pragma once

#include <cstdint>
#include <deque>
#include <optional>

#include "sim/crumbler.hpp"
#include "sim/grab.hpp"
#include "sim/undo_point.hpp"

namespace shatterbox {

/// Turns actions into changes on a stage. It reads no clock, so the same scene, flags and actions
/// give the same run.
class Simulation {
public:
    /// Places the scene's objects; its actions are for the caller to apply. `flags` outrank the
    /// scene, and `fixtures` are immovable convex parts of the arena.
    Simulation(const Scene& scene, const Settings& flags, std::vector<Ring> fixtures = {});

    [[nodiscard]] const Stage& stage() const { return stage_; }
    [[nodiscard]] const Crumbler& crumbler() const { return crumbler_; }
    [[nodiscard]] const SettingLayers& layers() const { return layers_; }

    /// The objects as they were last arranged.
    [[nodiscard]] std::vector<SceneObject> arrangement() const;
    [[nodiscard]] std::vector<SceneJoint> arranged_joints() const;
    /// Those that an `original` reset brings back.
    [[nodiscard]] const std::vector<SceneObject>& original_objects() const {
        return original_objects_;
    }

    [[nodiscard]] const std::vector<SceneJoint>& original_joints() const {
        return original_joints_;
    }
    /// The way to take back, or to bring back, the nearest action that has a tag.
    struct Detour {
        int tag = 0;    ///< It is 0 if there is no such action.
        int steps = 0;  ///< These undos or redos also cover the untagged actions that followed it.
    };
    [[nodiscard]] Detour next_undo() const;
    [[nodiscard]] Detour next_redo() const;
    /// Names the undoable action that was applied last.
    void tag_last_action(int tag) {
        if (!history_.empty()) {
            history_.back().tag = tag;
        }
    }
    /// Whether a step may change the picture.
    [[nodiscard]] bool in_motion() const;

    /// Covers every piece's shape, pose and velocity.
    [[nodiscard]] std::uint64_t hash() const;

    /// False if the action found nothing to act on, or the stage had halted. An action that is
    /// final saves the cost of an undo point, and nothing before it can then be undone.
    bool apply(const Action& action, bool is_final = false);

    /// Strikes a pixel directly, and keeps every shard whatever `max_pieces` is.
    void shatter_pixel(const Hit& hit, int depth);

    void step();

    /// Events that are not taken within a tick are dropped.
    std::vector<Event> take_events() { return stage_.take_events(); }
    std::vector<Excitation> take_excitations() { return stage_.sounds().take(); }

private:
    // These throw OverBudget.
    bool apply_or_throw(const Action& action, bool is_final);
    void step_or_throw();

    void set_up(const std::vector<SceneObject>& objects, const std::vector<SceneJoint>& joints);
    [[nodiscard]] UndoPoint present() const;
    /// To the last of `from`, with the present put on `to`.
    bool travel(std::deque<UndoPoint>& from, std::deque<UndoPoint>& to);

    bool perform(const ShatterAction& action);
    bool perform(const SetAction& action);
    bool perform(const CrumbleAction& action);
    bool perform(const CrumbleControlAction& action);
    bool perform(const SliceAction& action);
    bool perform(const BlastAction& action);
    bool perform(const ThrowAction& action);
    bool perform(const GrabAction& action);
    bool perform(const DragAction& action);
    bool perform(const ReleaseAction& action);
    bool perform(const PlaceAction& action);
    bool perform(const EditAction& action);
    bool perform(const PinAction& action);
    bool perform(const DeleteAction& action);
    bool perform(const JoinAction& action);
    bool perform(const UnjoinAction& action);
    bool perform(const UndoAction& action);
    bool perform(const RedoAction& action);
    bool perform(const ResetAction& action);

    std::vector<SceneObject> original_objects_;
    std::vector<SceneJoint> original_joints_;
    SettingLayers layers_;
    Stage stage_;
    Crumbler crumbler_;
    std::optional<Grab> grab_;
    std::deque<UndoPoint> history_;
    std::deque<UndoPoint> undone_;
    bool has_just_placed_ = false;  ///< Nothing else has happened since.
};

}  // namespace shatterbox
