#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include <thread>

#include "formats/scene_file.hpp"
#include "formats/sprite_file.hpp"
#include "play/layout.hpp"
#include "play/new_document.hpp"
#include "play/open_documents.hpp"
#include "play/sandbox.hpp"
#include "support/scenes.hpp"
#include "support/workspace.hpp"

namespace shatterbox {

using Names = std::vector<std::string>;

inline auto says(const std::string& words) {
    return testing::Field(&Message::text, testing::HasSubstr(words));
}

/// Documents with no window, in a folder that has one.json: a bottle that hangs in the middle.
class DocumentTest : public testing::Test {
public:
    DocumentTest() {
        files.write("one.json", R"({"objects": [{"image": "builtin:bottle", "pinned": true}]})");
    }

    /// Opens it as the window does.
    [[nodiscard]] std::shared_ptr<Document> opened(const std::string& name,
                                                   const Settings& remembered = {}) const {
        const std::string source =
            name.starts_with(kBuiltinPrefix) ? name : files.path(name).string();
        const Origin origin = origin_of({source}, files.path("config"));
        return new_document(load_scene(source, {.allows_placeholders = true}), origin, remembered);
    }

    /// The document lives as long as the test.
    Document& open(const std::string& name, const Settings& remembered = {}) {
        return *opened_.emplace_back(opened(name, remembered));
    }

    Document& open_text(const std::string& text) {
        files.write("text.json", text);
        return open("text.json");
    }

    /// Starts a window on it.
    [[nodiscard]] OpenDocuments start(const std::string& name = "one.json") const {
        return {opened(name), files.path("config"), {}};
    }

    /// Gives a window on a document that came from `open`.
    [[nodiscard]] OpenDocuments window_on(const Document& document) const {
        return {*std::ranges::find(opened_, &document, &std::shared_ptr<Document>::get),
                files.path("config"),
                {}};
    }

    [[nodiscard]] std::vector<std::filesystem::path> kept() const {
        return UnsavedFolder(files.path("config")).scenes();
    }

    static void restore(OpenDocuments& documents, const std::filesystem::path& kept) {
        documents.restore(kept, documents.unsaved().load(kept, {.allows_placeholders = true}));
    }

    /// Lets `seconds` pass, and then waits for the writing thread with the clock stopped.
    static bool after(OpenDocuments& documents, double seconds,
                      const std::function<bool()>& condition) {
        documents.update(seconds);
        for (int waits = 0; waits < 15000 && !condition(); ++waits) {
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
            documents.update(0);
        }
        return condition();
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

private:
    std::vector<std::shared_ptr<Document>> opened_;
};

}  // namespace shatterbox
