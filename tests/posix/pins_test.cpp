#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/workspace.hpp"

namespace shatterbox {
namespace {

using testing::HasSubstr;

/// A copy of scripts/pins, with two Debian archives in folders. It pins the package "demo".
class PinsScript : public testing::Test {
public:
    PinsScript() {
        std::filesystem::copy(SHATTERBOX_SCRIPTS, files.path("scripts"));
        files.write(kPins, "# A heading.\ndemo\n");
        files.write("unsigned.conf",
                    "Acquire::AllowInsecureRepositories true;\n"
                    "APT::Get::AllowUnauthenticated true;\n");
        publish("trixie", "1.0-9");
        publish("trixie-security", "1.0-2");
        EXPECT_EQ(pins("update").status, 0);
    }

    /// The suite then has only this revision, whose .dsc file ends with the `remark`.
    void publish(const std::string& suite, const std::string& version,
                 const std::string& remark = "") const {
        const std::string name = "demo_" + version + ".dsc";
        const std::string description = "Source: demo\nVersion: " + version + "\n" + remark;
        files.write(suite + "/" + name, description);
        const std::string sha256 =
            TestProcess(files, {"sha256sum", suite + "/" + name}).wait().out.substr(0, 64);
        files.write(
            fmt::format("{0}/dists/{0}/main/source/Sources", suite),
            fmt::format("Package: demo\nVersion: {}\nDirectory: .\nChecksums-Sha256:\n {} {} {}\n",
                        version, sha256, description.size(), name));
        std::filesystem::remove_all(files.path("build-pins/apt"));
    }

    [[nodiscard]] Finished pins(const std::string& command) const {
        const std::string folder = files.path().string();
        return TestProcess(files, {"env", "APT_CONFIG=" + folder + "unsigned.conf",
                                   "DEBIAN_MIRROR=copy:" + folder + "trixie",
                                   "DEBIAN_SECURITY_MIRROR=copy:" + folder + "trixie-security",
                                   "scripts/pins", command})
            .wait();
    }

    void expect(const std::string& command, int status, const std::string& message = "") const {
        const Finished finished = pins(command);
        EXPECT_EQ(finished.status, status) << finished.err;
        EXPECT_THAT(finished.err, HasSubstr(message));
    }

    static constexpr const char* kPins = "third_party/pinned/sources.txt";
    Workspace files;
};

TEST_F(PinsScript, NamesASecurityRevisionAndPinsItButNeverGoesBack) {
    expect("check", 0);
    publish("trixie-security", "1.0-10");
    expect("check", 1, "demo is pinned at 1.0-9, and Debian has 1.0-10");
    expect("update", 0);
    expect("check", 0);
    expect("fetch", 0);
    publish("trixie-security", "1.0-2");
    expect("update", 0);
    EXPECT_THAT(files.read(kPins), testing::ContainsRegex("^# A heading.\ndemo +1.0-10 "));
}

TEST_F(PinsScript, KeepsARevisionThatDebianDropsOrSaysWhatToDo) {
    expect("fetch", 0);
    publish("trixie", "1.0-10");
    expect("fetch", 0, "Debian has 1.0-10");
    std::filesystem::remove_all(files.path("build-pins"));
    expect("fetch", 1, "demo 1.0-9 could not be downloaded");
}

TEST_F(PinsScript, RefusesOtherFilesUnderThePinnedVersion) {
    publish("trixie", "1.0-9", "Comment: changed\n");
    expect("fetch", 1, "does not have the checksum");
    expect("fetch", 1, "does not have the checksum");
}

}  // namespace
}  // namespace shatterbox
