#include <fmt/core.h>

#include <ctime>
#include <random>
#include <set>
#include <stdexcept>

#include "formats/scene_file.hpp"
#include "formats/sprite_file.hpp"
#include "measure.hpp"
#include "platform/output.hpp"
#include "process.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

enum class Crowd : std::uint8_t { Loose, Pinned, Chain };

/// Small boxes in rows, or in one row in which each is hinged to the one before.
Scene crowd_of(Crowd crowd, int count) {
    constexpr double kPitch = 0.4;  // Metres.
    const int columns = crowd == Crowd::Chain ? count : 200;
    const std::shared_ptr<const Sprite> box = load_sprite("builtin:box:30x10:#c08040");
    Scene scene;
    scene.arena = {1000, 200};
    for (int i = 0; i < count; ++i) {
        const Vec2 centre = Vec2(1, 50) + Vec2(Pixel(i % columns, i / columns)) * kPitch;
        SceneObject& object = scene.objects.emplace_back(placed(box, centre, 0.1));
        object.name = std::to_string(i);
        object.pinned = crowd == Crowd::Pinned;
        if (const Vec2 pin = centre - Vec2(kPitch / 2, 0); crowd == Crowd::Chain) {
            scene.joints.push_back(
                {JointKind::Hinge, {object.name, i > 0 ? std::to_string(i - 1) : ""}, {pin, pin}});
        }
    }
    return scene;
}

/// Every joint and then every object, in the order of a selection.
std::vector<Action> deleting_all(const Scene& scene) {
    std::vector<Action> actions(scene.joints.size(), UnjoinAction{0, true});
    std::set<std::string> names;
    for (const SceneObject& object : scene.objects) {
        names.insert(object.name);
    }
    for (const std::string& name : names) {
        actions.emplace_back(DeleteAction{.object = name, .continues = true});
    }
    return actions;
}

/// With a script that deletes its objects in no order.
Scene with_deletions(Scene scene) {
    for (const SceneObject& object : scene.objects) {
        scene.actions.push_back({1, DeleteAction{.object = object.name, .continues = true}});
    }
    std::ranges::shuffle(scene.actions, std::mt19937(scene.objects.size()));
    return scene;
}

SceneJoint raised(SceneJoint joint, double metres) {
    joint.points[0].y += metres;
    joint.points[1].y += metres;
    return joint;
}

std::vector<Action> moving_all(const Scene& scene) {
    std::vector<Action> actions;
    actions.reserve(scene.objects.size() + scene.joints.size());
    for (const SceneObject& object : scene.objects) {
        actions.emplace_back(
            EditAction{.object = object.name, .y = object.centre.y + 50, .continues = true});
    }
    for (int index = 0; index < std::ssize(scene.joints); ++index) {
        actions.emplace_back(JoinAction{raised(scene.joints[index], 50), index, true});
    }
    return actions;
}

std::vector<Action> pasting_all(const Scene& scene) {
    std::vector<Action> actions;
    for (SceneObject object : scene.objects) {
        object.name += "-copy";
        object.centre.y += 50;
        actions.emplace_back(PlaceAction{std::move(object), true});
    }
    for (SceneJoint joint : scene.joints) {
        for (std::string& name : joint.objects) {
            name += name.empty() ? "" : "-copy";
        }
        actions.emplace_back(JoinAction{raised(std::move(joint), 50), std::nullopt, true});
    }
    return actions;
}

using Change = std::vector<Action> (*)(const Scene&);

/// The processor time of the actions and the tick after them, in a game that has begun.
double change_ms(const Scene& scene, Change change) {
    const std::vector<Action> actions = change(scene);
    return median_of(5, [&](int) {
        Session session(scene, {});
        session.advance();
        const std::clock_t start = std::clock();
        for (const Action& action : actions) {
            if (!session.act(action)) {
                throw std::logic_error("an action of the benchmark did nothing");
            }
        }
        session.advance();
        return 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    });
}

double run_ms(const Scene& scene) {
    const ScratchFolder scratch(std::filesystem::temp_directory_path() / "");
    const std::string file = (scratch.path() / "crowd.json").string();
    save_scene(scene, file);
    return median_of(3, [&](int) {
        return run_program({SHATTERBOX_PROGRAM, "run", file, "--ticks", "60"}).processor_ms;
    });
}

}  // namespace

Comparisons measure_crowds() {
    Comparisons rows;
    for (const auto& [crowd, few, what] : {std::tuple(Crowd::Loose, 2000, "20,000 loose objects"),
                                           {Crowd::Pinned, 2000, "20,000 pinned objects"},
                                           {Crowd::Chain, 200, "a chain of 2,000 links"}}) {
        const Scene small = crowd_of(crowd, few);
        const Scene large = crowd_of(crowd, 10 * few);
        const auto add = [&, name = what](std::string_view work, double many_ms, double few_ms) {
            rows.push_back({fmt::format("{} {}", work, name), many_ms, "A tenth as many", few_ms,
                            Target::TimesCostAtMost, 15});
        };
        add("Running", run_ms(large), run_ms(small));
        add("Running a script that deletes", run_ms(with_deletions(large)),
            run_ms(with_deletions(small)));
        for (const auto& [work, change] :
             {std::pair<std::string_view, Change>("Deleting", deleting_all),
              {"Moving", moving_all},
              {"Pasting", pasting_all}}) {
            add(work, change_ms(large, change), change_ms(small, change));
        }
    }
    return rows;
}

}  // namespace shatterbox
