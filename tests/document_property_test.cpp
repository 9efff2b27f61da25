#include <fmt/core.h>

#include "fracture/random.hpp"
#include "support/documents.hpp"

namespace shatterbox {
namespace {

/// Everything that a file says of each object.
Names describe(const std::vector<SceneObject>& objects) {
    Names lines;
    for (const SceneObject& o : objects) {
        lines.push_back(fmt::format("{} {} {} {} {} {} {} {} {} {} {} {} {} {}", o.name,
                                    o.sprite->source(), o.centre.x, o.centre.y, o.height, o.angle,
                                    o.flip, o.velocity.x, o.velocity.y, o.spin, o.pinned,
                                    o.anchored, o.material.value_or(-1), o.cutout.value_or(false)));
    }
    return lines;
}

Names shown(const Document& document) {
    return describe(document.session().simulation().arrangement());
}

class AnyRun : public DocumentTest, public testing::WithParamInterface<int> {
public:
    static constexpr int kSteps = 120;

    AnyRun() { files.write("dot.png", square_sprite(12)->image()); }

    Action any_action(const Stage& stage) {
        const Vec2 anywhere(random.between(1, 15), random.between(1, 8));
        SceneObject object =
            object_of(dot ? dot : dot = load_sprite(files.path("dot.png").string()), 1);
        object.centre = anywhere;
        object.pinned = random.below(2) == 0;
        if (stage.pieces().empty()) {
            return PlaceAction{object};
        }
        const Piece& piece = stage.pieces()[random.below(static_cast<int>(stage.pieces().size()))];
        const std::string name = stage.object_of(piece).definition().name;
        const std::vector<Action> choices{
            PlaceAction{object},
            PlaceAction{object},
            EditAction{name, anywhere.x, anywhere.y, random.between(0.5, 2),
                       random.between(-90, 90)},
            EditAction{.object = name, .x = anywhere.x, .continues = true},
            EditAction{.object = name, .flip = random.below(2) == 0, .material = random.below(7)},
            PinAction{point_on(piece), !piece.pinned},
            DeleteAction{point_on(piece)},
            ShatterAction{point_on(piece)},
            ThrowAction{load_sprite("builtin:ball"), anywhere},
            UndoAction{},
            UndoAction{},
            RedoAction{},
            RedoAction{}};
        return choices[random.below(static_cast<int>(choices.size()))];
    }

    /// Only if it `meddles` does it do what makes a replay play out differently.
    void take_step(Document& document, bool meddles) {
        const int draw = random.below(20);
        if (draw == 0) {
            document.replay();
        } else if (draw == 1) {
            document.reset();
        } else if (draw == 2) {
            document.skip_to_end();
        } else if (draw == 3 && meddles) {
            document.move_sliders({{Setting::Cracks, 2 + random.below(3)}});
        } else if (draw < 8) {
            wait(document, random.below(12));
        } else if (const Action action = any_action(document.stage());
                   meddles || !document.replaying() || arranges(action) || rewinds(action)) {
            document.act(action);
        }
    }

    Random random{static_cast<std::uint64_t>(GetParam())};
    std::shared_ptr<const Sprite> dot;
};

// With no script, the stage is a second record of the arrangement, except while it replays.
TEST_P(AnyRun, ThenSaveAndOpenGivesTheArrangementThatWasShown) {
    Document document = open_text(
        R"({"settings": {"seed": 1}, "objects": [{"image": "dot.png", "pinned": true}]})");
    Names expected = shown(document);
    for (int step = 0; step < kSteps; ++step) {
        take_step(document, false);
        expected = document.replaying() ? expected : shown(document);
        if (step % 10 == 9) {
            document.save(files.path("saved.json"));
            ASSERT_EQ(shown(open("saved.json")), expected) << step;
        }
        if (step % 30 == 29) {
            document.reset();
            ASSERT_EQ(shown(document), expected) << step;
        }
    }
    document.save_replay(files.path("replay.json"));
    expect_replay_of(document, "replay.json");
    Document kept = open("replay.json");
    kept.keep_as_scene();
    EXPECT_EQ(shown(kept), expected);
}

TEST_P(AnyRun, UnderAScriptThenSaveAndOpenPlaysAsAResetDoes) {
    Document document = open_text(
        R"({"objects": [{"image": "dot.png", "pinned": true}, {"image": "dot.png", "x": 2, "height": 1}],
        "actions": [{"tick": 4, "do": "place", "image": "dot.png", "x": 12, "height": 1, "pinned": true},
                    {"tick": 8, "do": "edit", "object": "dot-3", "y": 7}, {"tick": 12, "do": "delete", "object": "dot-2"},
                    {"tick": 16, "do": "undo"}, {"tick": 20, "do": "shatter", "x": 8, "y": 4.5, "object": "dot", "settings": {"cracks": 7}},
                    {"tick": 24, "do": "place", "image": "dot.png", "x": 14, "height": 1, "pinned": true}]})");
    for (int step = 0; step < kSteps; ++step) {
        take_step(document, true);
    }
    document.save(files.path("saved.json"));
    Document again = open("saved.json");
    document.reset();
    EXPECT_EQ(shown(again), shown(document));
    wait(again, 15);
    wait(document, 15);
    EXPECT_EQ(shown(again), shown(document));
    EXPECT_EQ(again.session().simulation().hash(), document.session().simulation().hash());
    document.save_replay(files.path("replay.json"));
    expect_replay_of(document, "replay.json");
}

INSTANTIATE_TEST_SUITE_P(Seeds, AnyRun, testing::Range(1, 21));

}  // namespace
}  // namespace shatterbox
