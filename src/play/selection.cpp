#include "play/selection.hpp"

#include <algorithm>
#include <map>

#include "scene/scene_contents.hpp"
#include "sim/arrange.hpp"

namespace shatterbox {
namespace {

constexpr double kGridLinesPerMetre = 10;

SceneJoint shifted(SceneJoint joint, Vec2 offset) {
    for (Vec2& point : joint.points) {
        point = within_limits(point + offset);
    }
    return joint;
}

const std::string& name_of(const Stage& stage, const Piece& piece) {
    return stage.object_of(piece).definition().name;
}

}  // namespace

Selection selection_in(const Stage& stage, const Bounds& box) {
    Selection selection;
    for (const Piece& piece : stage.pieces()) {
        if (piece.is_whole() && piece.world_bounds().overlaps(box)) {
            selection.objects.insert(name_of(stage, piece));
        }
    }
    for (int index = 0; index < std::ssize(stage.joints()); ++index) {
        if (const Hold& end = stage.joints()[index].holds[1];
            end.is_fixed() && box.overlaps({end.at, end.at})) {
            selection.joints.insert(index);
        }
    }
    return selection;
}

std::optional<int> joint_near(const Stage& stage, Vec2 point, double reach) {
    for (auto index = static_cast<int>(stage.joints().size()); index-- > 0;) {
        const Joint& joint = stage.joints()[index];
        const bool shows_hook = joint.holds[1].is_fixed() && spans(joint.definition.kind);
        if (joint.broken ? shows_hook && glm::distance(joint.holds[1].at, point) < reach
                         : joint.passing(point, reach).has_value()) {
            return index;
        }
    }
    return std::nullopt;
}

SceneJoint as_it_hangs(const Joint& joint) {
    SceneJoint hanging = joint.definition;
    hanging.points = {joint.holds[0].at, joint.holds[spans(hanging.kind) ? 1 : 0].at};
    hanging = shifted(std::move(hanging), {});
    if (const double length = joint.definition.full_length(); !hanging.has_length(length)) {
        hanging.length = length;
    }
    hanging.turned = joint.turned();
    return hanging;
}

Clipping clipping_of(const Stage& stage, const Selection& selection) {
    Clipping clipping;
    std::set<std::string> names{""};
    for (const Piece& piece : stage.pieces()) {
        if (piece.is_whole() && selection.objects.contains(name_of(stage, piece))) {
            names.insert(clipping.objects.emplace_back(as_it_lies(stage, piece)).name);
            clipping.box.include(piece.world_bounds());
        }
    }
    for (int index = 0; index < std::ssize(stage.joints()); ++index) {
        const Joint& joint = stage.joints()[index];
        if (const auto& [a, b] = joint.definition.objects;
            !joint.broken && names.contains(a) && names.contains(b)) {
            clipping.joints.emplace_back(index, as_it_hangs(joint));
        }
    }
    return clipping;
}

Vec2 offset_beside(const Stage& stage, const Bounds& box) {
    constexpr double kGap = 0.1;  // Metres.
    const Vec2 step = box.size() + kGap;
    const auto fault = [&](Vec2 offset) {
        const Bounds place{box.min + offset, box.max + offset};
        const bool is_outside = place.min.x < 0 || place.max.x > stage.arena().x ||
                                (offset.y > 0 && place.max.y > stage.arena().y);
        // What it stands on or leans against is not in its way.
        return std::pair(
            is_outside,
            selection_in(stage, {place.min + kGap / 2, place.max - kGap / 2}).objects.size());
    };
    return std::ranges::min({Vec2(step.x, 0), Vec2(-step.x, 0), Vec2(0, step.y)}, {}, fault);
}

Selection paste(Document& document, const Clipping& clipping, Vec2 offset) {
    Selection pasted;
    std::map<std::string, std::string> new_names;
    document.arrange([&](const Perform& perform) {
        for (SceneObject object : clipping.objects) {
            const std::string name = std::exchange(object.name, "");
            object.centre = within_limits(object.centre + offset);
            object.thrown = false;
            object.density.reset();  // No file can hold it.
            if (perform(PlaceAction{std::move(object)})) {
                pasted.objects.insert(new_names[name] =
                                          document.stage().objects().back().definition().name);
            }
        }
        for (const auto& [index, original] : clipping.joints) {
            SceneJoint joint = shifted(original, offset);
            joint.objects = {new_names[joint.objects[0]], new_names[joint.objects[1]]};
            if (perform(JoinAction{std::move(joint)})) {
                pasted.joints.insert(static_cast<int>(document.stage().joints().size()) - 1);
            }
        }
    });
    return pasted;
}

void replace_picture(Document& document, const std::string& name,
                     const std::shared_ptr<const Sprite>& sprite) {
    Scene scene = document.arranged();
    for_each_object(scene, [&](SceneObject& object) {
        const Vec2 size = object.size();
        if (object.name == name && std::exchange(object.sprite, sprite)->size() != sprite->size()) {
            // A cell of a long strip is shown large, and not at the strip's height.
            const Vec2 box = glm::min(Vec2(std::max(size.x, size.y)), glm::max(size, kDefaultFit));
            object.height = height_to_fit(*sprite, glm::min(box, scene.arena));
            const Vec2 half = object.size() / 2.0;
            object.centre = glm::max(glm::min(object.centre, scene.arena - half), half);
        }
    });
    document.revise(std::move(scene));
}

void move(Document& document, const Clipping& start, const Selection& selection, Vec2 offset,
          bool continues) {
    const auto edits = [&](const Perform& perform) {
        for (const SceneObject& object : start.objects) {
            const Vec2 centre = within_limits(object.centre + offset);
            perform(EditAction{object.name, centre.x, centre.y, object.height, object.angle});
        }
        for (const auto& [index, joint] : start.joints) {
            if (!joint.objects[1].empty() || selection.joints.contains(index)) {
                perform(JoinAction{shifted(joint, offset), index});
            }
        }
    };
    document.arrange(edits, continues);
}

void erase(Document& document, const Selection& selection) {
    document.arrange([&](const Perform& perform) {
        int removed = 0;  // Each moves the later ones up.
        for (const int index : selection.joints) {
            removed += perform(UnjoinAction{index - removed}) ? 1 : 0;
        }
        std::vector<int> objects;
        for (const std::string& name : selection.objects) {
            if (const std::optional<int> object = document.stage().find_object(name)) {
                objects.push_back(*object);
            }
        }
        std::ranges::sort(objects);  // The stage's own order is far kinder to the cache.
        for (const int object : objects) {
            perform(DeleteAction{.object = document.stage().objects()[object].definition().name});
        }
    });
}

Snap snap(const Stage& stage, const Bounds& box, const Selection& ignored, double reach) {
    std::vector<Bounds> others{{Vec2(0), stage.arena()}};
    for (const Piece& piece : stage.pieces()) {
        if (piece.is_whole() && !ignored.objects.contains(name_of(stage, piece))) {
            others.push_back(piece.world_bounds());
        }
    }
    Snap found{glm::round(box.centre() * kGridLinesPerMetre) / kGridLinesPerMetre - box.centre()};
    for (const int axis : {0, 1}) {
        double nearest = reach;
        for (const Bounds& other : others) {
            const double low = box.min[axis];
            const double high = box.max[axis];
            for (const auto& [own, line] : {std::pair(low, other.max[axis]),
                                            {high, other.min[axis]},
                                            {low, other.min[axis]},
                                            {high, other.max[axis]},
                                            {box.centre()[axis], other.centre()[axis]}}) {
                if (std::abs(line - own) < nearest) {
                    nearest = std::abs(line - own);
                    found.shift[axis] = line - own;
                    found.lines[axis] = line;
                }
            }
        }
    }
    return found;
}

}  // namespace shatterbox
