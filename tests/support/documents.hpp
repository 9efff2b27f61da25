#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "formats/scene_file.hpp"
#include "formats/sprite_file.hpp"
#include "play/desk.hpp"
#include "play/layout.hpp"
#include "support/scenes.hpp"
#include "support/workspace.hpp"

namespace shatterbox {

using Names = std::vector<std::string>;

/// Documents with no window, in a folder that has one.json: a bottle that hangs in the middle.
class DocumentTest : public testing::Test {
public:
    DocumentTest() {
        files.write("one.json", R"({"objects": [{"image": "builtin:bottle", "pinned": true}]})");
    }

    /// As the window opens it.
    [[nodiscard]] Document open(const std::string& name, const Settings& remembered = {}) const {
        const std::string source =
            name.starts_with(kBuiltinPrefix) ? name : files.path(name).string();
        return start_document(load_scene(source),
                              origin_of({source}, UnsavedFolder(files.path("config"))), remembered);
    }

    [[nodiscard]] Document open_text(const std::string& text) const {
        files.write("text.json", text);
        return open("text.json");
    }

    static void place(Document& document, Vec2 at, const std::string& source = "builtin:gem") {
        SceneObject object = object_of(load_sprite(source), 1);
        object.centre = at;
        object.pinned = true;
        EXPECT_TRUE(document.act(PlaceAction{object}));
    }

    static void strike(Document& document) {
        EXPECT_TRUE(document.act(ShatterAction{point_on(document.stage().pieces()[0])}));
    }

    static void wait(Document& document, int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            document.advance();
        }
    }

    static Names names_of(const std::vector<SceneObject>& objects) {
        Names names;
        std::ranges::transform(objects, std::back_inserter(names), &SceneObject::name);
        return names;
    }

    static Names on_stage(const Document& document) {
        return names_of(document.session().simulation().arrangement());
    }

    [[nodiscard]] Names in_file(const std::filesystem::path& file) const {
        return names_of(load_scene(files.path(file.string()).string()).objects);
    }

    /// That `run` takes the file to the hash that the document's stage has.
    void expect_replay_of(const Document& document, const std::string& file) const {
        const Finished run = files.shatterbox({"run", file});
        ASSERT_EQ(run.status, 0) << run.err;
        EXPECT_EQ(nlohmann::json::parse(run.out)["hash"],
                  nlohmann::json::parse(document.session().report())["hash"]);
    }

    Workspace files;
};

}  // namespace shatterbox
