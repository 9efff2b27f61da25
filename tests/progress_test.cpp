#include "play/progress.hpp"
#include <gmock/gmock.h>
#include "formats/builtin_scenes.hpp"
#include "support/workspace.hpp"

namespace shatterbox {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Progress, OpensTheSampleOfVersion1WhoseLevelsStillExist) {
    const Stars stars = load_stars(SHATTERBOX_SAMPLES "/progress_v1.json");
    EXPECT_EQ(stars, (Stars{{"first-crack", 3}, {"fair-shares", 2}}));
    for (const auto& entry : stars) {
        EXPECT_TRUE(builtin_level_index(entry.first)) << entry.first;
    }
}

TEST(Progress, KeepsTheBestAndWhatAnotherWindowWon) {
    const Workspace files;
    Progress one(files.path("new"));
    Progress other(files.path("new"));
    one.record("a", 3);
    one.record("a", 1);
    other.record("b", 2);
    Progress later(files.path("new"));
    EXPECT_EQ(std::pair(later.stars("a"), later.stars("b")), std::pair(3, 2));
    EXPECT_THAT(later.take_problems(), IsEmpty());
}

TEST(Progress, AFileCutAnywhereIsSetAsideAndRestoredAloud) {
    const Workspace files;
    Progress(files.path()).record("a", 2);
    const std::string whole = files.read("progress.json");
    for (std::size_t length = 0; length < whole.size() - 1; length += 7) {
        files.write("progress.json", whole.substr(0, length));
        Progress progress(files.path());
        EXPECT_EQ(progress.stars("a"), 2);
        EXPECT_THAT(progress.take_problems(), Contains(HasSubstr("restored")));
        EXPECT_EQ(files.read("progress.json"), whole);
    }
    EXPECT_EQ(files.read("progress.unreadable-2.json"), whole.substr(0, 7));
}

TEST(Progress, BothFilesDamagedAreKept) {
    const Workspace files;
    files.write("progress.json", "{}");
    files.write("progress.copy.json", "junk");
    Progress progress(files.path());
    progress.record("a", 1);
    EXPECT_EQ(progress.take_problems().size(), 2U);
    EXPECT_EQ(files.read("progress.copy.unreadable.json"), "junk");
    EXPECT_EQ(Progress(files.path()).stars("a"), 1);
}

TEST(Progress, LeavesALaterReleasesFileAloneAndSaysWhenItCannotWrite) {
    const Workspace files;
    files.write("progress.json", R"({"version": 2})");
    Progress newer(files.path());
    newer.record("a", 1);
    EXPECT_THAT(newer.take_problems(), Contains(HasSubstr("update it")));
    EXPECT_EQ(files.read("progress.json"), R"({"version": 2})");

    Progress stuck(files.path("progress.json/folder"));
    stuck.record("a", 1);
    EXPECT_EQ(stuck.stars("a"), 1);
    EXPECT_THAT(stuck.take_problems(), Contains(HasSubstr("could not be saved")));
}

}  // namespace
}  // namespace shatterbox
