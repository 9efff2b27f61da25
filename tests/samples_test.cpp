#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "formats/preferences_file.hpp"
#include "formats/preset_file.hpp"
#include "formats/progress_file.hpp"
#include "formats/scene_file.hpp"
#include "formats/unsaved_record.hpp"
#include "support/picture_samples.hpp"
#include "support/workspace.hpp"

namespace shatterbox {
namespace {

/// Opens a stored file by the kind that its name starts with, and saves it as `copy`.
void save_again(const std::filesystem::path& file, const std::filesystem::path& copy) {
    const std::string name = file.filename().string();
    if (name.starts_with("preferences_")) {
        save_preferences(load_preferences(file), copy);
    } else if (name.starts_with("preset_")) {
        save_preset(load_preset(file), copy);
    } else if (name.starts_with("progress_")) {
        save_stars(load_stars(file), copy);
    } else if (name.starts_with("record_")) {
        save_unsaved_record(load_unsaved_record(file), copy);
    } else if (name.starts_with("runs_")) {
        save_scores(load_scores(file), copy);
    } else {
        save_scene(load_scene(file.string()), copy);
    }
}

TEST(Samples, EveryStoredFileOpensAndKeepsAllThatItLists) {
    const Workspace files;
    std::filesystem::copy(SHATTERBOX_SAMPLES, files.path());
    files.write("sheet.gif", two_frame_sheet());
    int opened = 0;
    for (const auto& entry : std::filesystem::directory_iterator(SHATTERBOX_SAMPLES)) {
        if (entry.is_directory()) {
            continue;  // The tests of pictures read those.
        }
        const std::string name = entry.path().filename().string();
        SCOPED_TRACE(name);
        save_again(files.path(name), files.path("new-" + name));
        nlohmann::json stored = files.read_json(name);
        stored.erase("left_unsaved");  // It was no choice of the user's.
        const nlohmann::json saved = files.read_json("new-" + name);
        for (const auto& [key, value] : stored.items()) {
            ASSERT_TRUE(saved.contains(key)) << key;
            if (value.is_array()) {
                EXPECT_EQ(saved[key].size(), value.size()) << key;
            } else if (value.is_primitive() && key != "version") {
                EXPECT_EQ(saved[key], value) << key;
            }
        }
        ++opened;
    }
    EXPECT_GE(opened, 15);
}

}  // namespace
}  // namespace shatterbox
