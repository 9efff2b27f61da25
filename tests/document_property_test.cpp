#include <fmt/core.h>

#include <fmt/ranges.h>

#include <set>

#include "fracture/random.hpp"
#include "play/relink.hpp"
#include "scene/scene_contents.hpp"
#include "support/documents.hpp"

namespace shatterbox {
namespace {

/// Everything that a file says of each object.
Names describe(const std::vector<SceneObject>& objects) {
    Names lines;
    for (const SceneObject& o : objects) {
        lines.push_back(fmt::format("{} {} {} {} {} {} {} {} {} {} {} {} {} {}", o.name,
                                    o.sprite->checksum(), o.centre.x, o.centre.y, o.height, o.angle,
                                    o.flip, o.velocity.x, o.velocity.y, o.spin, o.pinned,
                                    o.anchored, o.material.value_or(-1), o.cutout.value_or(false)));
    }
    std::ranges::sort(lines);  // What undo places anew comes last on the stage.
    return lines;
}

Names describe(const std::vector<SceneJoint>& joints) {
    Names lines;
    for (const SceneJoint& joint : joints) {
        lines.push_back(fmt::format("{} {} {} {} {} {} {}", joint.objects[0], joint.objects[1],
                                    joint.points[0].x, joint.points[0].y, joint.points[1].x,
                                    joint.points[1].y, joint.full_length()));
    }
    std::ranges::sort(lines);
    return lines;
}

/// Says all that the user can have made in these tests.
std::string describe(const Scene& scene) {
    return fmt::format("{} {} {} {} [{}] [{}]", scene.arena.x, scene.arena.y,
                       scene.settings[Setting::Cracks], *scene.shot.zoom,
                       fmt::join(describe(scene.objects), "; "),
                       fmt::join(describe(scene.joints), "; "));
}

Names shown(const Document& document) {
    return describe(document.session().simulation().arrangement());
}

class AnyRun : public DocumentTest, public testing::WithParamInterface<int> {
public:
    static constexpr int kSteps = 120;

    AnyRun() {
        files.write("dot.png", square_sprite(12)->image());
        dot = load_sprite(files.path("dot.png").string());
    }

    Action any_action(const Stage& stage) {
        const Vec2 anywhere(random.between(1, 15), random.between(1, 8));
        SceneObject object = object_of(dot, 1);
        object.centre = anywhere;
        object.pinned = random.below(2) == 0;
        if (stage.pieces().empty()) {
            return PlaceAction{object};
        }
        const Piece& piece = stage.pieces()[random.below(static_cast<int>(stage.pieces().size()))];
        const std::string name = stage.object_of(piece).definition().name;
        const Piece& second = stage.pieces().back();
        const std::string other = stage.object_of(second).definition().name;
        const std::vector<Action> choices{
            PlaceAction{object},
            PlaceAction{object},
            EditAction{name, anywhere.x, anywhere.y, random.between(0.5, 2),
                       random.between(-90, 90)},
            EditAction{.object = name, .x = anywhere.x, .continues = true},
            EditAction{.object = name, .flip = random.below(2) == 0, .material = random.below(7)},
            PinAction{point_on(piece), !piece.pinned},
            DeleteAction{point_on(piece)},
            JoinAction{{JointKind::Rope, {name, other}, {point_on(piece), point_on(second)}}},
            UnjoinAction{0},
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
    Document& document = open_text(
        R"({"settings": {"seed": 1}, "objects": [{"image": "dot.png", "pinned": true}]})");
    Names expected = shown(document);
    for (int step = 0; step < kSteps; ++step) {
        take_step(document, false);
        expected = document.replaying() ? expected : shown(document);
        if (step % 10 == 9) {
            window_on(document).save(files.path("saved.json"));
            ASSERT_EQ(shown(open("saved.json")), expected) << step;
        }
        if (step % 30 == 29) {
            document.reset();
            ASSERT_EQ(shown(document), expected) << step;
        }
    }
    window_on(document).save_replay(files.path("replay.json"));
    expect_replay_of(document, "replay.json");
    OpenDocuments window = start("replay.json");
    window.keep_as_scene();
    EXPECT_EQ(shown(window.document()), expected);
}

TEST_P(AnyRun, UnderAScriptThenSaveAndOpenPlaysAsAResetDoes) {
    Document& document = open_text(
        R"({"objects": [{"image": "dot.png", "pinned": true}, {"image": "dot.png", "x": 2, "height": 1}],
        "actions": [{"tick": 4, "do": "place", "image": "dot.png", "x": 12, "height": 1, "pinned": true},
                    {"tick": 8, "do": "edit", "object": "dot-3", "y": 7}, {"tick": 12, "do": "delete", "object": "dot-2"},
                    {"tick": 16, "do": "undo"}, {"tick": 20, "do": "shatter", "x": 8, "y": 4.5, "object": "dot", "settings": {"cracks": 7}},
                    {"tick": 24, "do": "place", "image": "dot.png", "x": 14, "height": 1, "pinned": true}]})");
    for (int step = 0; step < kSteps; ++step) {
        take_step(document, true);
    }
    window_on(document).save(files.path("saved.json"));
    Document& again = open("saved.json");
    document.reset();
    EXPECT_EQ(shown(again), shown(document));
    wait(again, 15);
    wait(document, 15);
    EXPECT_EQ(shown(again), shown(document));
    EXPECT_EQ(again.session().simulation().hash(), document.session().simulation().hash());
    window_on(document).save_replay(files.path("replay.json"));
    expect_replay_of(document, "replay.json");
}

/// A window in which anything may happen to a document, its file and its pictures. It notes every
/// arrangement that is made.
class AnyMishap : public AnyRun {
public:
    /// `keys` make the file one for the sandbox, the editor or the studio.
    void survive(const std::string& keys) {
        files.write("work.json", "{" + keys + R"("settings": {"seed": 1},
            "objects": [{"image": "dot.png", "pinned": true}]})");
        start_window();
        for (int step = 0; step < kSteps && !HasFailure(); ++step) {
            SCOPED_TRACE(step);
            if (random.below(5) < 3) {
                edit();
                made_.insert(arranged());
            } else {
                const std::string before = arranged();
                meddle();
                ASSERT_EQ(arranged(), before);
            }
            expect_the_stage_to_show_the_scene();
        }
        expect_all_to_be_reached();
        for (const std::string& theirs : outside_edits_) {
            EXPECT_TRUE(std::ranges::any_of(
                std::filesystem::directory_iterator(files.path()), [&](const auto& entry) {
                    return entry.is_regular_file() &&
                           files.read(entry.path().string()).starts_with(theirs);
                }));
        }
    }

private:
    Document& document() { return window_.at(0).document(); }
    std::string arranged() { return describe(document().scene()); }

    void start_window() {
        window_.clear();
        OpenDocuments& documents = window_.emplace_back(start(file_.string()));
        if (!documents.offers().empty()) {
            restore(documents, documents.offers().front().scene);
        } else if (document().arranged().level && document().session().referee()) {
            documents.edit_level();
        }
        if (const auto missing = missing_pictures(document().arranged()); !missing.empty()) {
            files.write("found.png", dot->image());
            document().revise(
                relinked(document().arranged(),
                         find_pictures(missing, missing[0]->source(), files.path("found.png"))));
        }
        made_ = {arranged()};
    }

    void edit() {
        const int draw = random.below(12);
        if (draw == 0) {
            document().move_sliders({{Setting::Cracks, 2 + random.below(9)}});
            document().let_go_of_sliders();
        } else if (draw == 1) {
            window_[0].resize_room({16 + random.below(9), 9});
        } else if (draw == 2) {
            document().switch_branch();
        } else if (draw == 3) {
            Scene scene = document().arranged();
            scene.shot.zoom = 1 + random.below(4);
            for (SceneObject& object : scene.objects) {
                object.flip = random.below(2) == 0;
            }
            document().revise(std::move(scene));
        } else {
            Action action = any_action(document().stage());
            set_continues(action, false);  // Only the end of a drag is an arrangement.
            if (!document().replaying() || arranges(action) || rewinds(action)) {
                document().act(std::move(action));
            }
        }
    }

    /// Does something that must change no arrangement.
    void meddle() {
        auto* sandbox = dynamic_cast<Sandbox*>(&document());
        const int draw = random.below(16);
        if (draw == 0) {
            kill();
        } else if (draw == 1) {
            edit_outside();
        } else if (draw == 2) {
            std::filesystem::remove(files.path("dot.png"));
        } else if (draw < 5) {
            window_[0].save(document().file());
            window_[0].resolve_conflict(static_cast<OpenDocuments::Choice>(random.below(3)));
            file_ = document().file();
        } else if (draw == 5) {
            document().reset();
        } else if (sandbox != nullptr && draw == 6) {
            sandbox->replay();
        } else if (sandbox != nullptr && draw < 10 && !sandbox->replaying() &&
                   sandbox->stage().tick() > 1) {
            sandbox->rewind(1 + random.below(sandbox->stage().tick() - 1));
            sandbox->skip_to_end();
        } else if (sandbox != nullptr) {
            wait(*sandbox, random.below(25));
        }
    }

    void edit_outside() {
        const std::string text = files.read(file_.string());
        if (!text.starts_with("//")) {
            outside_edits_.push_back(fmt::format("// Edit {}.\n", outside_edits_.size()));
            files.write(file_.string(), outside_edits_.back() + text);
        }
    }

    /// The window goes without a word, a little after the last change.
    void kill() {
        expect_all_to_be_reached();
        const std::string last = arranged();
        ASSERT_TRUE(after(window_[0], Autosave::kSecondsBetweenWrites, [&] {
            return document().has_unsaved_work()
                       ? !kept().empty() && describe(load_scene(kept()[0].string())) == last
                       : kept().empty();
        }));
        start_window();
    }

    void expect_the_stage_to_show_the_scene() {
        if (!document().replaying()) {
            const Scene& scene = document().arranged();
            EXPECT_EQ(shown(document()), describe(scene.objects));
            EXPECT_EQ(describe(document().session().simulation().arranged_joints()),
                      describe(scene.joints));
        }
    }

    /// Goes to the end of each branch in a copy of the history, and undoes it to its start.
    void expect_all_to_be_reached() {
        History history = document().history();
        std::set<std::string> unreached = made_;
        std::set<int> ends;
        while (history.redo()) {
        }
        while (ends.insert(history.step()).second) {
            for (History back = history; true;) {
                Scene scene = *back.current().scene;
                scene.settings = back.current().sliders.over(scene.settings);
                unreached.erase(describe(scene));
                if (!back.undo()) {
                    break;
                }
            }
            history.switch_branch();
        }
        EXPECT_THAT(unreached, testing::IsEmpty());
    }

    std::vector<OpenDocuments> window_;  ///< It holds the one window that is open.
    std::filesystem::path file_ = "work.json";
    std::set<std::string> made_;
    Names outside_edits_;
};

TEST_P(AnyMishap, InTheSandboxLosesNoArrangement) {
    survive("");
}

TEST_P(AnyMishap, InTheEditorLosesNoArrangement) {
    survive(R"("editor": true, "goal": {"kind": "break", "objects": ["dot"]},)");
}

TEST_P(AnyMishap, InTheStudioLosesNoArrangement) {
    survive(R"("studio": true,)");
}

/// The variable widens the search, as docs/testing.md says.
auto seeds() {
    const char* count = std::getenv("SHATTERBOX_SEEDS");
    return testing::Range(1, 1 + (count != nullptr ? std::stoi(count) : 20));
}

INSTANTIATE_TEST_SUITE_P(Seeds, AnyRun, seeds());
INSTANTIATE_TEST_SUITE_P(Seeds, AnyMishap, seeds());

}  // namespace
}  // namespace shatterbox
