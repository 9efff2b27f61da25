#include <nlohmann/json.hpp>
#include <regex>
#include <set>

#include "support/program_test.hpp"

namespace shatterbox {
namespace {

using testing::HasSubstr;

std::set<std::string> flags_in(const std::string& text) {
    const std::regex flag("--[a-z][a-z0-9-]*");
    return {std::sregex_token_iterator(text.begin(), text.end(), flag),
            std::sregex_token_iterator()};
}

/// The game installed in a prefix of its own, and `files` as another folder to run it from.
class Installed : public ProgramTest {
public:
    // The rules of packaging/ alone, which leave the manifest of a real install as it is.
    Installed() {
        run({SHATTERBOX_CMAKE, "--install", SHATTERBOX_INSTALL_RULES, "--prefix", prefix.path()});
    }

    std::string run(Arguments command) const {  // NOLINT(modernize-use-nodiscard)
        const Finished finished = TestProcess(files, std::move(command)).wait();
        EXPECT_EQ(finished.status, 0) << finished.err;
        return finished.out;
    }

    [[nodiscard]] std::string man_page() const {
        return run({"gzip", "-dc", prefix.path("share/man/man6/shatterbox.6.gz")});
    }

    Workspace prefix;
};

TEST_F(Installed, SplitsAndRecordsFromAnotherFolder) {
    const std::string program = prefix.path("bin/shatterbox");
    run({program, "split", "ring.png", "--out", "shards"});
    EXPECT_GT(files.read_json("shards/shards.json")["shards"].size(), 1U);
    run({program, "record", "builtin:vase", "--out", "vase.gif", "--seconds", "0.2", "--size",
         "64x36"});
    EXPECT_TRUE(files.read("vase.gif").starts_with("GIF89a"));
}

TEST_F(Installed, HasItsDesktopEntryIconsAndManual) {
    EXPECT_THAT(prefix.read("share/applications/shatterbox.desktop"),
                HasSubstr("\nIcon=shatterbox\n"));
    EXPECT_EQ(prefix.read_image("share/icons/hicolor/48x48/apps/shatterbox.png").size(), Pixel(48));
    EXPECT_TRUE(prefix.has("share/icons/hicolor/scalable/apps/shatterbox.svg"));
    for (const std::string page :
         {"README.md", "CONTRIBUTING.md", "LICENSE", "docs/commands.md", "third_party/README.md"}) {
        EXPECT_TRUE(prefix.has("share/doc/shatterbox/" + page)) << page;
    }
}

TEST_F(Installed, TheChangelogStartsWithTheVersionThatTheProgramAndTheManPageShow) {
    const std::string changelog = prefix.read("share/doc/shatterbox/CHANGELOG.md");
    std::smatch heading;
    ASSERT_TRUE(std::regex_search(changelog, heading, std::regex("\n## (.*)")));
    const std::string version = heading[1];
    EXPECT_THAT(succeed({"--version"}).out, testing::StartsWith("shatterbox " + version + "+"));
    EXPECT_THAT(man_page(), HasSubstr("\"Shatterbox " + version + "\""));
}

TEST_F(Installed, TheManPageHasEveryFlag) {
    std::string page = man_page();
    std::erase(page, '\\');
    const std::set<std::string> described = flags_in(page);

    std::string help = succeed({"--help"}).out;
    for (const std::string command : {"split", "run", "record"}) {
        help += succeed({command, "--help"}).out;
    }
    const std::set<std::string> offered = flags_in(help);
    EXPECT_TRUE(offered.contains("--atlas"));
    for (const std::string& flag : offered) {
        EXPECT_TRUE(described.contains(flag)) << "Add " << flag << " to packaging/shatterbox.6";
    }
}

}  // namespace
}  // namespace shatterbox
