#include "formats/shared_privacy.hpp"

#include <fmt/core.h>

#include <map>

#include "formats/shared_level.hpp"
#include "image/alpha.hpp"
#include "levels/level.hpp"
#include "levels/rehearsal.hpp"
#include "scene/flat_regions.hpp"
#include "scene/object_names.hpp"

namespace shatterbox {
namespace {

using NewNames = std::map<std::string, std::string>;

/// The name of a picture's object is its file's stem, or was the stem of an earlier file. Nothing
/// tells that from a name that was typed, so they all go.
NewNames rename_objects(std::vector<SceneObject>& objects) {
    ObjectNames taken;
    for (const SceneObject& object : objects) {
        if (object.sprite->is_builtin()) {
            taken.add(object.name);
        }
    }
    NewNames names;
    int number = 0;
    for (SceneObject& object : objects) {
        if (!object.sprite->is_builtin()) {
            std::string& name = names[object.name];
            do {
                name = fmt::format("picture-{}", ++number);
            } while (!taken.add(name));
            object.name = name;
        }
    }
    return names;
}

/// A thrown ball takes the first free name, which a picture named "ball" has just given up.
void rename_balls(const Scene& before, const Scene& after, NewNames& names) {
    ObjectNames old_names(before.objects);
    ObjectNames new_names(after.objects);
    for (const auto* actions : {&before.actions, &before.level->solution}) {
        for (const TimedAction& timed : *actions) {
            if (const auto* thrown = std::get_if<ThrowAction>(&timed.action)) {
                names[old_names.add_default(*thrown->ball)] = new_names.add_default(*thrown->ball);
            }
        }
    }
}

Scene without_file_names(const Scene& before) {
    Scene scene = before;
    Level level = *scene.level;
    scene.joints = joints_among(scene.joints, scene.objects);
    NewNames names = rename_objects(scene.objects);
    rename_balls(before, scene, names);
    const auto rename = [&](std::string& name) {
        if (const auto found = names.find(name); found != names.end() && !name.empty()) {
            name = found->second;
        }
    };
    for (SceneJoint& joint : scene.joints) {
        std::ranges::for_each(joint.objects, rename);
    }
    for (std::vector<std::string>* marked : {&level.goal.objects, &level.goal.keep}) {
        std::ranges::for_each(*marked, rename);
        std::ranges::sort(*marked);
    }
    for (std::vector<TimedAction>* actions : {&scene.actions, &level.solution}) {
        for (TimedAction& timed : *actions) {
            // No other action that a shared level may have names an object.
            if (auto* strike = std::get_if<ShatterAction>(&timed.action);
                strike != nullptr && strike->object) {
                rename(*strike->object);
            } else if (auto* crumble = std::get_if<CrumbleAction>(&timed.action);
                       crumble != nullptr && crumble->object) {
                rename(*crumble->object);
            }
        }
    }
    if (level.title == level.default_title) {
        level.title.clear();
    }
    scene.level = std::make_shared<const Level>(std::move(level));
    return scene;
}

/// Changes each picture once, so that objects which shared one still do.
class PictureChanges {
public:
    template <class Change>
    void apply(std::shared_ptr<const Sprite>& sprite, Change change) {
        if (!sprite || sprite->is_builtin() || sprite->is_placeholder()) {
            return;
        }
        std::shared_ptr<const Sprite>& changed = changed_[sprite];
        if (!changed) {
            Image image = change(*sprite);
            changed = image == sprite->image()
                          ? sprite
                          : std::make_shared<const Sprite>(sprite->source(), std::move(image));
        }
        sprite = changed;
    }

private:
    std::map<std::shared_ptr<const Sprite>, std::shared_ptr<const Sprite>> changed_;
};

/// The file then has the pictures as they were cut out, and asks for no cutout.
void apply_cutouts(Scene& scene) {
    const Settings settings = scene.settings.over({});
    for (SceneObject& object : scene.objects) {
        if (!object.sprite->is_builtin()) {
            object.sprite = object.picture(settings);
            object.cutout = settings[Setting::Cutout] != 0 ? std::optional(false) : std::nullopt;
        }
    }
}

void recolour_crack_maps(Scene& scene) {
    PictureChanges maps;
    for (SceneObject& object : scene.objects) {
        maps.apply(object.crack_map,
                   [](const Sprite& map) { return with_plain_colours(map.image()); });
    }
}

/// Pixels with at least the `kept_alpha` lose only their colour. Says whether any lost its alpha.
bool clear_unseen_pixels(Scene& scene, int kept_alpha) {
    bool lost_alpha = false;
    PictureChanges pictures;
    for (SceneObject& object : scene.objects) {
        pictures.apply(object.sprite, [&](const Sprite& sprite) {
            Image image = sprite.image();
            lost_alpha =
                clear_unseen(image, sprite.usable_alpha_threshold(kept_alpha)) || lost_alpha;
            return image;
        });
    }
    return lost_alpha;
}

}  // namespace

Scene without_private_data(Scene scene) {
    scene = without_file_names(scene);
    scene.shot = {};
    scene.is_replay = scene.in_studio = scene.is_layered = false;
    scene.work_limits = kSharedUnattended;
    apply_cutouts(scene);
    recolour_crack_maps(scene);

    // Faint pixels are not solid, but they can move the mesh along which a shard crumbles. Where
    // that would change the solution's game, they keep their alpha.
    if (Scene cleared = scene;
        !clear_unseen_pixels(cleared, scene.settings.over({}).whole(Setting::AlphaThreshold)) ||
        rehearse(cleared).hash == rehearse(scene).hash) {
        return cleared;
    }
    clear_unseen_pixels(scene, 1);
    return scene;
}

}  // namespace shatterbox
