#include "support/workspace.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <utility>

#include "image/codec.hpp"
#include "platform/files.hpp"
#include "platform/output.hpp"

namespace shatterbox {
namespace {

constexpr int kNotFound = 127;

std::string log_name(pid_t id) {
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
    for (const char* name :
         {"DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "SDL_VIDEODRIVER"}) {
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

Workspace::Workspace() {
    std::string name = (std::filesystem::temp_directory_path() / "shatterbox-test-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) {
        throw std::runtime_error("cannot make " + name);
    }
    folder_ = name;
}

Workspace::~Workspace() {
    std::error_code left_behind;
    std::filesystem::remove_all(folder_, left_behind);
}

std::string Workspace::read(const std::string& name) const {
    return read_file(path(name), std::size_t{1} << 30U);
}

nlohmann::json Workspace::read_json(const std::string& name) const {
    return nlohmann::json::parse(read(name));
}

Image Workspace::read_image(const std::string& name) const {
    return decode_picture(read(name), name).image;
}

void Workspace::write(const std::string& name, std::string_view bytes) const {
    make_folder(path(name).parent_path());
    write_file(path(name), bytes);
}

void Workspace::write(const std::string& name, const Image& image) const {
    write(name, encode_png(image));
}

Finished Workspace::shatterbox(Arguments arguments) const {
    arguments.insert(arguments.begin(), SHATTERBOX_PROGRAM);
    return TestProcess(*this, std::move(arguments)).wait();
}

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
        waitpid(id_, nullptr, 0);
    }
}

std::string TestProcess::output_so_far() const {
    return workspace_->has(log_name_ + ".out") ? workspace_->read(log_name_ + ".out") : "";
}

bool TestProcess::running() const {
    siginfo_t ended{};
    return id_ > 0 && waitid(P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           ended.si_pid == 0;
}

void TestProcess::send(int signal) const {
    if (id_ > 0) {
        kill(id_, signal);
    }
}

Finished TestProcess::wait() {
    int status = 0;
    waitpid(std::exchange(id_, -1), &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), output_so_far(),
            workspace_->read(log_name_ + ".err")};
}

}  // namespace shatterbox
