#include <fmt/core.h>

#include <ctime>
#include <random>
#include <stdexcept>

#include "formats/scene_file.hpp"
#include "formats/sprite_file.hpp"
#include "measure.hpp"
#include "platform/output.hpp"
#include "play/sandbox.hpp"
#include "play/selection.hpp"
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

/// With a script that deletes its objects in no order.
Scene with_deletions(Scene scene) {
    for (const SceneObject& object : scene.objects) {
        scene.actions.push_back({1, DeleteAction{.object = object.name}});
    }
    std::ranges::shuffle(scene.actions, std::mt19937(scene.objects.size()));
    return scene;
}

// These are what the window does with everything picked.

void delete_all(Document& document, const Selection& all) {
    erase(document, all);
}

void move_all(Document& document, const Selection& all) {
    move(document, clipping_of(document.stage(), all), all, {0, 50}, false);
}

void paste_all(Document& document, const Selection& all) {
    paste(document, clipping_of(document.stage(), all), {0, 50});
}

using Change = void (*)(Document&, const Selection&);

/// The processor time of the change and the tick after it, in a sandbox that has begun.
double change_ms(const Scene& scene, Change change) {
    return median_of(5, [&](int) {
        Sandbox sandbox(scene);
        sandbox.advance();
        const Selection all = selection_in(sandbox.stage(), {Vec2(0), scene.arena});
        const std::clock_t start = std::clock();
        change(sandbox, all);
        sandbox.advance();
        const std::clock_t end = std::clock();
        if (!sandbox.changed()) {
            throw std::logic_error("a change of the benchmark did nothing");
        }
        return 1e3 * static_cast<double>(end - start) / CLOCKS_PER_SEC;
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
        add("Deleting", change_ms(large, delete_all), change_ms(small, delete_all));
        add("Moving", change_ms(large, move_all), change_ms(small, move_all));
        // A scene has room for the copies of only half as many.
        add("Pasting half of", change_ms(crowd_of(crowd, 5 * few), paste_all),
            change_ms(crowd_of(crowd, few / 2), paste_all));
    }
    return rows;
}

}  // namespace shatterbox
