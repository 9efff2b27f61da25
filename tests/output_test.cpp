#include "platform/output.hpp"

#include <sys/stat.h>

#include <csignal>
#include <map>
#include <thread>

#include "platform/child_process.hpp"
#include "platform/error.hpp"
#include "support/program_test.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Outputs : public ProgramTest {
public:
    /// Every entry of the folder, hidden ones too, with the bytes of those that are files.
    [[nodiscard]] std::map<std::string, std::string> contents(const std::string& folder) const {
        std::map<std::string, std::string> all;
        for (const fs::directory_entry& entry : fs::directory_iterator(files.path(folder))) {
            all[entry.path().filename().string()] =
                entry.is_regular_file() ? files.read(entry.path().string()) : "";
        }
        return all;
    }

    [[nodiscard]] std::ptrdiff_t hidden_folders() const {
        return std::ranges::count_if(fs::directory_iterator(files.path()), [](const auto& entry) {
            return entry.path().filename().string().starts_with(".shatterbox");
        });
    }

    static Arguments clip(const std::string& out, const std::string& seconds = "1") {
        return {"record", "ring.png",  "--out", out,      "--size",
                "64x36",  "--seconds", seconds, "--force"};
    }

    [[nodiscard]] TestProcess start(Arguments prefix, const Arguments& arguments) const {
        prefix.emplace_back(SHATTERBOX_PROGRAM);
        prefix.insert(prefix.end(), arguments.begin(), arguments.end());
        return {files, prefix};
    }

    void wait_for_hidden_folders(int count) const {
        for (int waits = 0; waits < 6000 && hidden_folders() < count; ++waits) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        ASSERT_GE(hidden_folders(), count);
    }
};

#ifndef _WIN32
TEST_F(Outputs, AFullDiskLeavesTheOldExportWhole) {
    const Arguments split{"split", "ring.png", "--out", "out", "--force", "--atlas"};
    succeed(split);
    const auto before = contents("out");
    // The shards fit the first limit, and their index does not.
    for (const std::string limit : {"--fsize=4000", "--fsize=200"}) {
        const Arguments finer{"split", "ring.png", "--out", "out", "--force", "--depth", "3"};
        const Finished failed = start({"prlimit", limit}, finer).wait();
        EXPECT_EQ(failed.status, 1);
        EXPECT_THAT(failed.err, HasSubstr("cannot write the file"));
        EXPECT_TRUE(contents("out") == before) << limit;
    }
}

TEST_F(Outputs, AClipWithNoRoomOnTheDiskSaysSoInEveryFormat) {
    for (const std::string out : {"a.mp4", "a.webm", "a.mov", "a.gif", "a.webp", "a.apng", "a"}) {
        const Finished failed = start({"prlimit", "--fsize=200"}, clip(out)).wait();
        EXPECT_EQ(failed.status, 1);
        EXPECT_THAT(failed.err, HasSubstr("File too large")) << out;
        EXPECT_FALSE(files.has(out));
    }
}

TEST_F(Outputs, ADiskThatFillsUnderFfmpegIsNamed) {
    files.write("bin/ffmpeg",
                "#!/bin/sh\nln -s /dev/full clip\nPATH=${PATH#*:} exec ffmpeg \"$@\"\n");
    fs::permissions(files.path("bin/ffmpeg"), fs::perms::owner_all);
    for (const std::string out : {"a.mp4", "a.webm", "a.mov"}) {
        const Finished failed =
            start({"sh", "-c", R"(PATH=$PWD/bin:$PATH exec "$0" "$@")"}, clip(out)).wait();
        EXPECT_EQ(failed.status, 1);
        EXPECT_THAT(failed.err, HasSubstr("No space left")) << out;
        EXPECT_FALSE(files.has(out));
    }
}

TEST_F(Outputs, AProgramThatPrintsMoreThanIsKeptStillEnds) {
    ChildProcess child("/bin/sh", {"-c", "echo first >&2; head -c 3000000 /dev/zero"},
                       files.path());
    while (!child.finish()) {
    }
    EXPECT_EQ(child.finish(), 0);
    EXPECT_TRUE(child.printed().starts_with("first\n"));
    EXPECT_EQ(child.printed().size(), 1U << 20U);
}
#endif

TEST_F(Outputs, AFailureHalfWayThroughTheCommitPutsEverythingBack) {
    files.write("out/a", "old a");
    files.write("out/stale", "old stale");
    const auto before = contents("out");
    {
        Output output;
        output.add(files.path("out/a"), "new a");
        output.add(files.path("out/b"), "new b");
        output.remove(files.path("out/stale"));
        output.add_made(files.path("out/index"), files.path("never made"));
        EXPECT_THROW(output.commit(), Error);
    }
    EXPECT_EQ(contents("out"), before);
}

TEST_F(Outputs, AnExportWithNoAtlasTakesOurOldOneAwayAndLeavesAnyOther) {
    const Arguments split{"split", "ring.png", "--out", "out", "--force"};
    succeed({"split", "ring.png", "--out", "out", "--atlas"});
    succeed(split);
    EXPECT_FALSE(files.has("out/atlas.json") || files.has("out/atlas.png"));
    for (const std::string other : {R"({"meta": {"app": "another"}})", "[1]", "junk"}) {
        files.write("out/atlas.json", other);
        succeed(split);
        EXPECT_EQ(files.read("out/atlas.json"), other);
    }
}

#ifndef _WIN32
TEST_F(Outputs, ASheetAndItsListAreReplacedTogether) {
    files.write("sheet.png", "old");
    fs::create_symlink("/dev/full", files.path("sheet.json"));
    Arguments sheet = clip("sheet.png");
    sheet.emplace_back("--sheet");
    expect_refusal(sheet, 1, "sheet.json: cannot write the file");
    EXPECT_EQ(files.read("sheet.png"), "old");
}

TEST_F(Outputs, ASignalLeavesNoHiddenFolder) {
    for (const int signal : {SIGHUP, SIGTERM}) {
        TestProcess endless = start({}, clip("frames", "3000"));
        wait_for_hidden_folders(1);
        endless.send(signal);
        EXPECT_THAT(endless.wait().err, HasSubstr("interrupted"));
        EXPECT_EQ(hidden_folders(), 0);
        EXPECT_FALSE(files.has("frames"));
    }
}

TEST_F(Outputs, UnderNohupAHangUpChangesNothing) {
    TestProcess record = start({"nohup"}, clip("a.gif", "10"));
    wait_for_hidden_folders(1);
    record.send(SIGHUP);
    EXPECT_EQ(record.wait().status, 0);
    EXPECT_TRUE(files.has("a.gif"));
}
#endif

TEST_F(Outputs, ALaterRunClearsWhatAKilledOneLeftAndNothingElse) {
    {
        const TestProcess killed = start({}, clip("a.gif", "3000"));
        wait_for_hidden_folders(1);
    }
    ASSERT_EQ(hidden_folders(), 1);
    files.write(".shatterbox-backup/notes.txt", "mine");

    const ScratchFolder in_use(files.path("other.gif"));
    EXPECT_EQ(hidden_folders(), 2);
    succeed(clip("b.gif"));
    EXPECT_EQ(hidden_folders(), 2);
    EXPECT_TRUE(fs::exists(in_use.path()));
    EXPECT_TRUE(files.has(".shatterbox-backup/notes.txt"));
}

#ifndef _WIN32
TEST_F(Outputs, ALinkStaysALinkAndAPipeGetsTheClip) {
    files.write("far/old.gif", "old");
    fs::create_symlink("far/old.gif", files.path("link.gif"));
    fs::create_symlink("far/new.gif", files.path("dangling.gif"));
    for (const std::string link : {"link.gif", "dangling.gif"}) {
        succeed(clip(link));
        EXPECT_TRUE(fs::is_symlink(files.path(link)));
        EXPECT_TRUE(files.read(link).starts_with("GIF89a"));
    }

    ASSERT_EQ(mkfifo(files.path("pipe.gif").c_str(), 0600), 0);
    TestProcess reader(files, {"cat", "pipe.gif"});
    succeed(clip("pipe.gif"));
    ASSERT_TRUE(fs::is_fifo(files.path("pipe.gif")));
    EXPECT_TRUE(reader.wait().out == files.read("link.gif"));
    EXPECT_EQ(hidden_folders(), 0);
}
#endif

}  // namespace
}  // namespace shatterbox
