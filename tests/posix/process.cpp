#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <utility>

#include "support/workspace.hpp"

namespace shatterbox {
namespace {

constexpr int kNotFound = 127;

std::string log_name(std::intptr_t id) {
    return ".process-" + std::to_string(id);
}

[[noreturn]] void become(Arguments command, const std::filesystem::path& folder,
                         const std::string& display) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (const int signal : {SIGHUP, SIGINT}) {
        std::signal(signal, SIG_DFL);  // The tests may have been started to ignore it.
    }
    std::filesystem::current_path(folder);
    dup2(creat((log_name(getpid()) + ".out").c_str(), 0600), STDOUT_FILENO);
    dup2(creat((log_name(getpid()) + ".err").c_str(), 0600), STDERR_FILENO);
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME",
                             "DBUS_SESSION_BUS_ADDRESS", "GDK_SCALE", "SDL_VIDEODRIVER"}) {
        unsetenv(name);
    }
    setenv("HOME", folder.c_str(), 1);
    if (!display.empty()) {
        setenv("DISPLAY", display.c_str(), 1);
    }
    std::vector<char*> pointers;
    for (std::string& argument : command) {
        pointers.push_back(argument.data());
    }
    pointers.push_back(nullptr);
    execvp(pointers[0], pointers.data());
    std::perror(pointers[0]);
    _exit(kNotFound);
}

}  // namespace

TestProcess::TestProcess(const Workspace& workspace, Arguments command, const std::string& display)
    : workspace_(&workspace), id_(fork()), log_name_(log_name(id_)) {
    if (id_ < 0) {
        throw std::runtime_error("cannot start " + command[0]);
    }
    if (id_ == 0) {
        become(std::move(command), workspace.path(), display);
    }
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
