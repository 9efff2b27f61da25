#include <gtest/gtest.h>

#include "formats/scene_file.hpp"
#include "formats/sprite_file.hpp"
#include "play/session.hpp"
#include "support/scenes.hpp"
#include "support/workspace.hpp"

namespace shatterbox {
namespace {

/// Any action, mostly aimed at something, with settings from the ends of their ranges.
class Monkey {
public:
    explicit Monkey(int seed) : random_(seed) {}

    SceneObject object() {
        SceneObject made = object_of(sprites_[random_.below(static_cast<int>(sprites_.size()))],
                                     random_.between(0.05, 4));
        made.centre = anywhere();
        made.angle = random_.between(-180, 180);
        made.pinned = random_.below(3) == 0;
        made.anchored = random_.below(5) == 0;
        made.material = any_material();
        return made;
    }

    Action action(const Stage& stage) {
        const bool aimed = !stage.pieces().empty();
        const Piece* piece =
            aimed ? &stage.pieces()[random_.below(static_cast<int>(stage.pieces().size()))]
                  : nullptr;
        const Vec2 point = aimed ? point_on(*piece) : anywhere();
        const std::string name = aimed ? stage.object_of(*piece).definition().name : "";
        const std::vector<Action> choices{
            ShatterAction{point, 1 + random_.below(2)},
            ShatterAction{point},
            SetAction{setting(), SettingRank::Override},
            SetAction{setting(), SettingRank::Override},
            CrumbleAction{point},
            CrumbleAction{anywhere(), name},
            CrumbleControlAction{static_cast<CrumbleCommand>(random_.below(4)), name},
            SliceAction{anywhere(), anywhere()},
            BlastAction{point, random_.between(0.1, 4), random_.between(0, 100)},
            ThrowAction{sprites_[0], anywhere(), anywhere() * 8.0 - 40.0},
            GrabAction{point},
            DragAction{anywhere()},
            ReleaseAction{},
            PlaceAction{object()},
            EditAction{
                .object = name, .height = random_.between(0.01, 5), .material = any_material()},
            PinAction{point, random_.below(2) == 0},
            DeleteAction{point},
            UndoAction{},
            random_.below(4) == 0 ? Action(ResetAction{random_.below(2) == 0}) : UndoAction{}};
        return choices[random_.below(static_cast<int>(choices.size()))];
    }

private:
    Vec2 anywhere() { return {random_.between(-1, 17), random_.between(-1, 10)}; }
    int any_material() { return random_.below(static_cast<int>(material_names().size())); }

    Settings setting() {
        const SettingSpec& spec =
            setting_specs()[random_.below(static_cast<int>(setting_specs().size()))];
        if (spec.id == Setting::MaxPieces || spec.id == Setting::FragSize) {
            return {};  // These two keep the test quick.
        }
        if (spec.choices != nullptr) {
            return {{spec.id, random_.below(static_cast<int>(spec.choices().size()))}};
        }
        return {{spec.id, std::array{spec.min, spec.max, kUnset, kUnset}[random_.below(4)]}};
    }

    Random random_;
    std::vector<std::shared_ptr<const Sprite>> sprites_{
        load_sprite("builtin:ball"), load_sprite("builtin:knight"), load_sprite("builtin:sheet")};
};

TEST(Soak, RandomPlayKeepsItsAccountsAndReplaysFromAFile) {
    for (int seed = 0; seed < 6; ++seed) {
        SCOPED_TRACE(seed);
        Monkey monkey(seed);
        Session session(scene_of({monkey.object(), monkey.object()},
                                 {{Setting::MaxPieces, 60}, {Setting::FragSize, 12}}),
                        {});
        for (int turn = 0; turn < 150; ++turn) {
            session.act(monkey.action(session.stage()));
            for (int tick = 0; tick < turn % 4; ++tick) {
                session.advance();
            }
            const Stage& stage = session.stage();
            ASSERT_EQ(area_of_pieces(stage) + stage.fragments().area() + stage.gone_area(),
                      stage.initial_area())
                << turn;
            for (const Piece& piece : stage.pieces()) {
                ASSERT_TRUE(std::isfinite(
                    glm::length(piece.motion.position + piece.motion.velocity) + piece.motion.spin))
                    << turn;
            }
        }
        const Workspace files;
        save_scene(session.as_scene(), files.path("soak.json"));
        Session again(load_scene(files.path("soak.json")), {});
        while (again.stage().tick() < again.scene().ticks) {
            again.advance();
        }
        EXPECT_EQ(again.simulation().hash(), session.simulation().hash());
    }
}

}  // namespace
}  // namespace shatterbox
