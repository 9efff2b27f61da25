#include "platform/child_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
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

#ifdef __APPLE__
extern char** environ;
#elif defined(__GLIBC__) && __GLIBC_MINOR__ < 29
// The portable archive is linked against 2.28, and finds this in the glibc that it runs on.
extern "C" [[gnu::weak]] int posix_spawn_file_actions_addchdir_np(posix_spawn_file_actions_t*,
                                                                  const char*);
#endif

namespace shatterbox {
namespace {

constexpr int kWaitMilliseconds = 4;

[[noreturn]] void fail(const std::filesystem::path& program, int cause) {
    throw Error(fmt::format("cannot start {}: {}", program.string(),
                            std::generic_category().message(cause)));
}

bool make_pipe(std::array<int, 2>& ends) {
#ifdef __APPLE__
    return pipe(ends.data()) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
#else
    return pipe2(ends.data(), O_CLOEXEC) == 0;
#endif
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

struct ChildProcess::Parts {
    pid_t id = -1;
    int input = -1;
};

ChildProcess::ChildProcess(const std::filesystem::path& program, std::vector<std::string> arguments,
                           const std::filesystem::path& folder, const std::filesystem::path& log)
    : parts_(std::make_unique<Parts>()) {
    std::array<int, 2> ends{};
    if (!make_pipe(ends)) {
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
        posix_spawn(&parts_->id, program.c_str(), &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    if (cause != 0) {
        close(ends[1]);
        fail(program, cause);
    }
    parts_->input = ends[1];
    fcntl(parts_->input, F_SETFL, O_NONBLOCK);
#ifdef F_SETPIPE_SZ
    fcntl(parts_->input, F_SETPIPE_SZ, 1 << 20);  // Fewer turns between us and it for each frame.
#endif
}

ChildProcess::~ChildProcess() {
    if (!status_) {
        kill(parts_->id, SIGKILL);
        waitpid(parts_->id, nullptr, 0);
    }
    if (parts_->input >= 0) {
        close(parts_->input);
    }
}

std::optional<std::size_t> ChildProcess::write_some(std::string_view bytes) {
    pollfd room{parts_->input, POLLOUT, 0};
    poll(&room, 1, kWaitMilliseconds);
    const ssize_t written = write(parts_->input, bytes.data(), bytes.size());
    if (written >= 0) {
        return written;
    }
    return errno == EAGAIN || errno == EINTR ? std::optional<std::size_t>(0) : std::nullopt;
}

std::optional<int> ChildProcess::finish() {
    if (parts_->input >= 0) {
        close(std::exchange(parts_->input, -1));
    }
    if (int status = 0; !status_ && waitpid(parts_->id, &status, WNOHANG) == parts_->id) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    if (!status_) {
        poll(nullptr, 0, kWaitMilliseconds);
    }
    return status_;
}

std::string quote_for_shell(const std::vector<std::string>& arguments) {
    constexpr std::string_view kPlain =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.,/:";
    std::vector<std::string> words;
    for (const std::string& argument : arguments) {
        std::string quoted = "'";
        for (const char letter : argument) {
            quoted += letter == '\'' ? std::string_view("'\\''") : std::string_view(&letter, 1);
        }
        const bool plain =
            !argument.empty() && argument.find_first_not_of(kPlain) == std::string::npos;
        words.push_back(plain ? argument : quoted + "'");
    }
    return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace shatterbox
