#include <gtest/gtest.h>

#include "formats/scene_file.hpp"

#include "play/draft_rules.hpp"
#include "play/session.hpp"
#include "support/monkey.hpp"
#include "support/workspace.hpp"

namespace shatterbox {
namespace {

TEST(Soak, RandomPlayKeepsItsAccountsAndReplaysFromAFile) {
    for (int seed = 0; seed < 6; ++seed) {
        SCOPED_TRACE(seed);
        Monkey monkey(seed);
        Session session(monkey.scene(), {});
        for (int turn = 0; turn < 150; ++turn) {
            session.act(monkey.action(session.stage()));
            for (int tick = 0; tick < turn % 4; ++tick) {
                session.advance();
            }
            ASSERT_EQ(fault_in(session.stage()), std::nullopt) << turn;
        }

        const Workspace files;
        const std::filesystem::path before = std::filesystem::current_path();
        std::filesystem::current_path(files.path());  // The monkey's pictures have relative paths.
        for (const auto& sprite : monkey.sprites()) {
            files.write(sprite->source(), sprite->image());
        }
        save_scene(session.as_replay(), files.path("soak.json"));
        Session again(load_scene(files.path("soak.json").string()), {});
        std::filesystem::current_path(before);
        while (again.stage().tick() < again.scene().ticks) {
            again.advance();
        }
        EXPECT_EQ(again.simulation().hash(), session.simulation().hash());
    }
}

TEST(Soak, ASharedLevelTakesRandomPlayAsItsOriginalDoes) {
    const Workspace files;
    for (int seed = 1; seed <= 4; ++seed) {
        Monkey monkey(seed);
        Scene scene = monkey.scene();
        scene.objects[1].name = "second";
        for (SceneObject& object : scene.objects) {
            object.height = std::min(object.height, 4.0);
        }
        scene.objects[1].material = material_named("glass");
        scene = as_draft(scene);
        save_scene(scene, files.path("soak.level"));
        const Scene loaded = load_scene(files.path("soak.level").string());
        // Sharing renames objects, and the monkey's actions go by name.
        for (std::size_t index = 0; index < scene.objects.size(); ++index) {
            scene.objects[index].name = loaded.objects.at(index).name;
        }
        scene.joints = loaded.joints;
        Simulation original(scene, {});
        Simulation shared(loaded, {});
        for (int turn = 0; turn < 60; ++turn) {
            const Action action = monkey.action(original.stage());
            for (Simulation* each : {&original, &shared}) {
                each->apply(action);
                each->step();
            }
            ASSERT_EQ(fault_in(shared.stage()), std::nullopt) << seed;
            ASSERT_EQ(shared.hash(), original.hash()) << seed << " " << turn;
        }
    }
}

}  // namespace
}  // namespace shatterbox
