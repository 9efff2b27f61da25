#include <gmock/gmock.h>

#include "platform/child_process.hpp"
#include "support/workspace.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// scripts/run on a system that has nothing installed, and whose package manager is a mock.
class RunScript : public testing::Test {
public:
    RunScript() {
        mock("sudo", R"(exec "$@")");
        for (const char* tool : {"awk", "bash", "dirname", "env", "grep", "sed", "sort"}) {
            fs::create_symlink(find_program(tool).value_or(""), files.path("bin") / tool);
        }
    }

    void mock(const std::string& name, const std::string& script) const {
        files.write("bin/" + name, "#!/bin/sh\n" + script + "\n");
        fs::permissions(files.path("bin/" + name), fs::perms::owner_all);
    }

    /// It prints `answer` when asked with `query`, and notes an install.
    void mock_manager(const std::string& name, const std::string& query,
                      const std::string& answer) const {
        mock(name, R"(case "$*" in )" + query + "*) echo '" + answer +
                       R"(';; *install*|-S\ *) echo "$* " > installed;; *) exit 1;; esac)");
    }

    [[nodiscard]] std::string messages() const {
        return TestProcess(files, {"env", "CXX=", "PATH=" + files.path("bin").string(),
                                   SHATTERBOX_SCRIPTS "/run"})
            .wait()
            .err;
    }

    Workspace files;
};

TEST_F(RunScript, NamesAllThatIsTooOldBeforeItInstallsAnything) {
    mock_manager("apt-get", "update", "");
    mock(
        "apt-cache",
        R"(case $2 in cmake) v=3.16.3-1;; g++) v=4:9.3.0-1;; *) v=10.0+ds-1;; esac; echo "  Candidate: $v")");
    EXPECT_THAT(messages(), AllOf(HasSubstr("cmake 3.22 or later, and this system has 3.16.3"),
                                  HasSubstr("g++ 11 or later, and this system has 9.3.0"),
                                  Not(HasSubstr("fmt"))));
    EXPECT_FALSE(files.has("installed"));

    mock("apt-cache", "echo '  Candidate: 11.2.0-1'");
    EXPECT_THAT(messages(), Not(HasSubstr("not been tried")));
    EXPECT_THAT(files.read("installed"), HasSubstr(" libsdl2-image-dev "));
}

TEST_F(RunScript, KnowsOtherManagersAndSaysThatTheyAreUntried) {
    for (const auto& [manager, query, before_version, package] :
         std::vector<std::array<std::string, 4>>{
             {"dnf", "-q", "", " SDL2_image-devel "},
             {"pacman", "-Si", "Version : ", " sdl2_image "},
             {"brew", "info", "==> it: stable ", " little-cms2 "}}) {
        mock_manager(manager, query, before_version + "3.9");
        EXPECT_THAT(messages(), HasSubstr("cmake 3.22 or later, and this system has 3.9"));
        EXPECT_FALSE(files.has("installed"));
        mock_manager(manager, query, before_version + "15.1");
        EXPECT_THAT(messages(), HasSubstr("not been tried with " + manager));
        EXPECT_THAT(files.read("installed"), AllOf(HasSubstr(package), Not(HasSubstr(" - "))));
        fs::remove(files.path("installed"));
        fs::remove(files.path("bin/" + manager));
    }
}

}  // namespace
}  // namespace shatterbox
