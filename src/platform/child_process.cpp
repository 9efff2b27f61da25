#include "platform/child_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <sstream>
#include <utility>

#include "platform/error.hpp"
#include "platform/numbers.hpp"
#include "platform/stopwatch.hpp"

namespace shatterbox {
namespace {

constexpr int kWaitMilliseconds = 4;

[[noreturn]] void fail(const std::filesystem::path& program, int cause) {
    throw Error(fmt::format("cannot start {}: {}", program.string(),
                            std::generic_category().message(cause)));
}

}  // namespace

std::optional<std::filesystem::path> find_program(std::string_view name) {
    const char* path = std::getenv("PATH");
    std::istringstream folders(path != nullptr ? path : "");
    for (std::string folder; std::getline(folders, folder, ':');) {
        const std::filesystem::path candidate = std::filesystem::path(folder) / name;
        if (!folder.empty() && access(candidate.c_str(), X_OK) == 0) {
            return std::filesystem::absolute(candidate);
        }
    }
    return std::nullopt;
}

ChildProcess::ChildProcess(const std::filesystem::path& program, std::vector<std::string> arguments,
                           const std::filesystem::path& folder, const std::filesystem::path& log) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        fail(program, errno);
    }
    arguments.insert(arguments.begin(), program.string());
    std::vector<char*> pointers(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        pointers[i] = arguments[i].data();
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(),
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    const int cause =
        posix_spawn(&id_, program.c_str(), &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    if (cause != 0) {
        close(ends[1]);
        fail(program, cause);
    }
    input_ = ends[1];
    fcntl(input_, F_SETFL, O_NONBLOCK);
#ifdef F_SETPIPE_SZ
    fcntl(input_, F_SETPIPE_SZ, 1 << 20);  // Fewer turns between us and it for each frame.
#endif
}

ChildProcess::~ChildProcess() {
    if (!status_) {
        kill(id_, SIGKILL);
        waitpid(id_, nullptr, 0);
    }
    if (input_ >= 0) {
        close(input_);
    }
}

std::optional<std::size_t> ChildProcess::write_some(std::string_view bytes) const {
    pollfd room{input_, POLLOUT, 0};
    poll(&room, 1, kWaitMilliseconds);
    const ssize_t written = write(input_, bytes.data(), bytes.size());
    if (written >= 0) {
        return written;
    }
    return errno == EAGAIN || errno == EINTR ? std::optional<std::size_t>(0) : std::nullopt;
}

std::optional<int> ChildProcess::finish() {
    if (input_ >= 0) {
        close(std::exchange(input_, -1));
    }
    if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) == id_) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    if (!status_) {
        poll(nullptr, 0, kWaitMilliseconds);
    }
    return status_;
}

bool run_to_end(const std::filesystem::path& program, std::string_view arguments,
                const std::filesystem::path& folder, double seconds) {
    const std::vector<std::string_view> words = split(arguments, ' ');
    ChildProcess child(program, {words.begin(), words.end()}, folder, folder / "log");
    std::optional<int> status;
    for (const Stopwatch waited; !status && waited.milliseconds() < 1000 * seconds;) {
        status = child.finish();
    }
    return status == 0;
}

void ignore_write_signals() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace shatterbox
