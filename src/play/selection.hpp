#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "play/document.hpp"

namespace shatterbox {

/// What the player has picked out to edit.
struct Selection {
    std::set<std::string> objects{};
    std::set<int> joints{};  ///< By their places on the stage.

    [[nodiscard]] bool empty() const { return objects.empty() && joints.empty(); }
};

/// Whole objects as they lay, and the joints that hold nothing else.
struct Clipping {
    std::vector<SceneObject> objects{};
    std::vector<std::pair<int, SceneJoint>> joints{};  ///< With their places on the stage.
    Bounds box{};                                      ///< Around the objects.
};

/// The whole objects that the box touches, and the joints whose fixed ends are in it.
Selection selection_in(const Stage& stage, const Bounds& box);
/// Within `reach` metres.
std::optional<int> joint_near(const Stage& stage, Vec2 point, double reach);
/// Its definition, with its points where they now are.
SceneJoint as_it_hangs(const Joint& joint);

Clipping clipping_of(const Stage& stage, const Selection& selection);

/// The offset to a place next to the box: one in the room, and free, if there is such a place.
Vec2 offset_beside(const Stage& stage, const Bounds& box);

// Each of these is undone as one.

/// Puts copies of it `offset` from where it was, and gives those.
Selection paste(Document& document, const Clipping& clipping, Vec2 offset);
/// To `offset` from where it was. A rope's or spring's fixed end goes along only if selected.
void move(Document& document, const Clipping& start, const Selection& selection, Vec2 offset,
          bool continues);
void erase(Document& document, const Selection& selection);
/// Gives the object another picture, and makes it whole where it was arranged.
void replace_picture(Document& document, const std::string& name,
                     const std::shared_ptr<const Sprite>& sprite);

/// A shift that lines something up.
struct Snap {
    Vec2 shift{};
    std::array<std::optional<double>, 2>
        lines{};  ///< The x and y that it met, other than the grid's.
};

/// Brings an edge or the middle of `box` to one of the room's or of another object's within `reach`
/// metres, or failing that its middle to the grid.
Snap snap(const Stage& stage, const Bounds& box, const Selection& ignored, double reach);

}  // namespace shatterbox
