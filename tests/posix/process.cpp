#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>
#include <utility>

#include "support/workspace.hpp"

namespace shatterbox {
namespace {

/// A command that follows these words dies with the tests, sees no desktop but `display`, and heeds
/// the signals that the tests may have been started to ignore.
Arguments confinement(const std::string& home, const std::string& display) {
    Arguments all{"setpriv", "--pdeathsig=KILL", "env", "--default-signal=HUP,INT",
                  "--chdir=" + home};
    for (const std::string name :
         {"DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME",
          "DBUS_SESSION_BUS_ADDRESS", "GDK_SCALE", "SDL_VIDEODRIVER"}) {
        all.push_back("--unset=" + name);
    }
    all.push_back("HOME=" + home);
    // Mesa takes seconds to compile the shaders, so all of the tests share what it has compiled.
    all.push_back(std::string("MESA_SHADER_CACHE_DIR=") + SHATTERBOX_PROGRAM + "-shader-cache");
    if (!display.empty()) {
        all.push_back("DISPLAY=" + display);
    }
    return all;
}

}  // namespace

// A fork would copy the page tables, which are very large under AddressSanitizer.
TestProcess::TestProcess(const Workspace& workspace, Arguments command, const std::string& display)
    : workspace_(&workspace) {
    const Arguments prefix = confinement(workspace.path(), display);
    const std::string program = command.front();
    command.insert(command.begin(), prefix.begin(), prefix.end());
    std::vector<char*> pointers;
    for (std::string& word : command) {
        pointers.push_back(word.data());
    }
    pointers.push_back(nullptr);

    posix_spawn_file_actions_t logs;
    posix_spawn_file_actions_init(&logs);
    for (const auto& [stream, ending] :
         {std::pair(STDOUT_FILENO, ".out"), {STDERR_FILENO, ".err"}}) {
        posix_spawn_file_actions_addopen(&logs, stream, workspace.path(log_name_ + ending).c_str(),
                                         O_WRONLY | O_CREAT | O_TRUNC, 0600);
    }
    pid_t id = -1;
    const int failure = posix_spawnp(&id, pointers[0], &logs, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&logs);
    if (failure != 0) {
        throw std::runtime_error("cannot start " + program);
    }
    id_ = id;
}

TestProcess::~TestProcess() {
    if (id_ > 0) {
        send(SIGKILL);
        waitpid(static_cast<pid_t>(id_), nullptr, 0);
    }
}

bool TestProcess::running() const {
    siginfo_t ended{};
    return id_ > 0 &&
           waitid(P_PID, static_cast<id_t>(id_), &ended, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           ended.si_pid == 0;
}

void TestProcess::send(int signal) const {
    if (id_ > 0) {
        kill(static_cast<pid_t>(id_), signal);
    }
}

Finished TestProcess::wait() {
    int status = 0;
    waitpid(static_cast<pid_t>(std::exchange(id_, -1)), &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), output_so_far(),
            workspace_->read(log_name_ + ".err")};
}

}  // namespace shatterbox
