#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "scene/scene_joint.hpp"
#include "scene/scene_object.hpp"
#include "scene/settings.hpp"

namespace shatterbox {

constexpr int kMaxStrikeDepth = 16;

struct ShatterAction {
    Vec2 point{};
    int depth = 1;
    Settings settings{};
    /// What it was aimed at. If that is not under the point, its nearest pixel is struck.
    std::optional<std::string> object{};

    bool operator==(const ShatterAction&) const = default;
};

struct SetAction {
    Settings settings;
    SettingRank rank = SettingRank::Scripted;

    bool operator==(const SetAction&) const = default;
};

/// With an object, all of it, from a point anywhere. Without, the piece at the point.
struct CrumbleAction {
    std::optional<Vec2> point{};
    std::optional<std::string> object{};
    Settings settings{};

    bool operator==(const CrumbleAction&) const = default;
};

enum class CrumbleCommand : std::uint8_t { Pause, Resume, Stop, Restore };

struct CrumbleControlAction {
    CrumbleCommand command = CrumbleCommand::Pause;
    std::string object;

    bool operator==(const CrumbleControlAction&) const = default;
};

struct SliceAction {
    Vec2 from{};
    Vec2 to{};

    bool operator==(const SliceAction&) const = default;
};

struct BlastAction {
    Vec2 centre{};
    double radius = 2.5;
    double force = 12;  ///< Metres a second given to what is at the centre.

    bool operator==(const BlastAction&) const = default;
};

struct ThrowAction {
    std::shared_ptr<const Sprite> ball;
    Vec2 from{};
    Vec2 velocity{};
    double radius = 0.3;
    double mass = 12;

    bool operator==(const ThrowAction&) const = default;
};

struct GrabAction {
    Vec2 point{};

    bool operator==(const GrabAction&) const = default;
};

struct DragAction {
    Vec2 point{};

    bool operator==(const DragAction&) const = default;
};

struct ReleaseAction {
    bool operator==(const ReleaseAction&) const = default;
};

struct PlaceAction {
    SceneObject object;
    bool continues = false;  ///< One undo takes it back with the action before.

    bool operator==(const PlaceAction&) const = default;
};

/// All but the material and the cutout need the object to be whole.
struct EditAction {
    std::string object;
    std::optional<double> x{};
    std::optional<double> y{};
    std::optional<double> height{};
    std::optional<double> angle{};  ///< Degrees.
    std::optional<bool> flip{};
    std::optional<bool> anchored{};
    std::optional<int> material{};
    bool continues = false;  ///< Part of the same drag as the edit before, and undone with it.
    std::optional<bool> cutout{};  ///< This one makes the object whole.
    std::optional<bool> pinned{};

    bool operator==(const EditAction&) const = default;
};

struct PinAction {
    Vec2 point{};
    bool pinned = true;

    bool operator==(const PinAction&) const = default;
};

/// All of the object, or else the piece at the point.
struct DeleteAction {
    Vec2 point{};
    std::optional<std::string> object{};
    bool continues = false;

    bool operator==(const DeleteAction&) const = default;
};

/// Adds a joint between whole objects, as they now lie; or puts it in place of the one at `index`.
struct JoinAction {
    SceneJoint joint;
    std::optional<int> index{};
    bool continues = false;

    bool operator==(const JoinAction&) const = default;
};

struct UnjoinAction {
    int index = 0;
    bool continues = false;

    bool operator==(const UnjoinAction&) const = default;
};

struct UndoAction {
    bool operator==(const UndoAction&) const = default;
};

struct RedoAction {
    bool operator==(const RedoAction&) const = default;
};

/// Makes every object whole again: as it was last arranged, or as the scene first had it.
struct ResetAction {
    bool original = false;
    std::optional<std::vector<SceneObject>> objects{};  ///< The scene's own from now on.
    std::vector<SceneJoint> joints{};                   ///< Those of `objects`.

    bool operator==(const ResetAction&) const = default;
};

/// Every change to the world is one of these.
using Action = std::variant<ShatterAction, SetAction, CrumbleAction, CrumbleControlAction,
                            SliceAction, BlastAction, ThrowAction, GrabAction, DragAction,
                            ReleaseAction, PlaceAction, EditAction, PinAction, DeleteAction,
                            UndoAction, RedoAction, ResetAction, JoinAction, UnjoinAction>;

/// False for an action that changes nothing to go back from, or that goes on from the one before.
bool is_undoable(const Action& action);

/// Says whether one undo takes it back with the action before, if its kind can be.
void set_continues(Action& action, bool continues);

/// Null if its kind has none.
const Settings* settings_of(const Action& action);
/// The name of the object that it acts on, if it gives one.
std::optional<std::string> object_named_by(const Action& action);

template <class... Kinds>
bool is_one_of(const Action& action) {
    return (std::holds_alternative<Kinds>(action) || ...);
}

inline bool brings_an_object(const Action& action) {
    return is_one_of<PlaceAction, ThrowAction>(action);
}
inline bool adds_a_joint(const Action& action) {
    const auto* join = std::get_if<JoinAction>(&action);
    return join != nullptr && !join->index;
}

inline bool breaks(const Action& action) {
    return is_one_of<ShatterAction, CrumbleAction, SliceAction, BlastAction>(action);
}

inline bool arranges(const Action& action) {
    return is_one_of<PlaceAction, EditAction, PinAction, DeleteAction, JoinAction, UnjoinAction>(
        action);
}

/// Whether it may go back or forth between arrangements.
inline bool rewinds(const Action& action) {
    return is_one_of<UndoAction, RedoAction, ResetAction>(action);
}

struct TimedAction {
    int tick = 0;
    Action action;
    bool by_player = false;  ///< In a level: a move, which its limits hold for.
    int tag = 0;             ///< In a log, this names the action for undo. It is not saved.

    bool operator==(const TimedAction&) const = default;
};

}  // namespace shatterbox
