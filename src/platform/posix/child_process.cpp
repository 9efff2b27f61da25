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

}  // namespace

/// A pipe whose ends are closed with it, and are not inherited.
class Pipe {
public:
    Pipe() = default;
    Pipe(const Pipe&) = delete;
    Pipe(Pipe&&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    Pipe& operator=(Pipe&&) = delete;
    ~Pipe() {
        close_reading();
        close_writing();
    }

    bool open() {
#ifdef __APPLE__
        return pipe(ends_.data()) == 0 && fcntl(ends_[0], F_SETFD, FD_CLOEXEC) == 0 &&
               fcntl(ends_[1], F_SETFD, FD_CLOEXEC) == 0;
#else
        return pipe2(ends_.data(), O_CLOEXEC) == 0;
#endif
    }

    [[nodiscard]] int reading() const { return ends_[0]; }
    [[nodiscard]] int writing() const { return ends_[1]; }
    void close_reading() { close_end(ends_[0]); }
    void close_writing() { close_end(ends_[1]); }

private:
    static void close_end(int& end) {
        if (end >= 0) {
            close(std::exchange(end, -1));
        }
    }

    std::array<int, 2> ends_{-1, -1};
};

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
    Pipe input;
    Pipe output;
    Pipe data;
};

ChildProcess::ChildProcess(const std::filesystem::path& program, std::vector<std::string> arguments,
                           const std::filesystem::path& folder, Output output)
    : parts_(std::make_unique<Parts>()) {
    if (!parts_->input.open() || !parts_->output.open() || !parts_->data.open()) {
        fail(program, errno);
    }
    arguments.insert(arguments.begin(), program.string());
    std::vector<char*> pointers(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        pointers[i] = arguments[i].data();
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, parts_->input.reading(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(
        &actions, (output == Output::Data ? parts_->data : parts_->output).writing(),
        STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, parts_->output.writing(), STDERR_FILENO);
    posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    const int cause =
        posix_spawn(&parts_->id, program.c_str(), &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (cause != 0) {
        fail(program, cause);
    }
    parts_->input.close_reading();
    parts_->output.close_writing();
    parts_->data.close_writing();
    fcntl(parts_->input.writing(), F_SETFL, O_NONBLOCK);
    fcntl(parts_->output.reading(), F_SETFL, O_NONBLOCK);
#ifdef F_SETPIPE_SZ
    // A larger pipe means fewer turns between us and it for each frame.
    fcntl(output == Output::Data ? parts_->data.reading() : parts_->input.writing(), F_SETPIPE_SZ,
          1 << 20);
#endif
}

ChildProcess::~ChildProcess() {
    if (!status_) {
        kill(parts_->id, SIGKILL);
        waitpid(parts_->id, nullptr, 0);
    }
}

std::size_t ChildProcess::read_some(std::span<char> room) {
    const ssize_t count = read(parts_->output.reading(), room.data(), room.size());
    return count > 0 ? count : 0;
}

std::optional<std::size_t> ChildProcess::read_data(std::span<char> room) {
    listen();
    if (pollfd waiting{parts_->data.reading(), POLLIN, 0};
        poll(&waiting, 1, kWaitMilliseconds) <= 0) {
        return 0;
    }
    const ssize_t count = read(parts_->data.reading(), room.data(), room.size());
    if (count < 0 && errno == EINTR) {
        return 0;
    }
    return count > 0 ? std::optional<std::size_t>(count) : std::nullopt;
}

std::optional<std::size_t> ChildProcess::write_some(std::string_view bytes) {
    listen();
    pollfd room{parts_->input.writing(), POLLOUT, 0};
    poll(&room, 1, kWaitMilliseconds);
    const ssize_t written = write(parts_->input.writing(), bytes.data(), bytes.size());
    if (written >= 0) {
        return written;
    }
    return errno == EAGAIN || errno == EINTR ? std::optional<std::size_t>(0) : std::nullopt;
}

std::optional<int> ChildProcess::finish() {
    parts_->input.close_writing();
    if (int status = 0; !status_ && waitpid(parts_->id, &status, WNOHANG) == parts_->id) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    listen();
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
