#include "process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <stdexcept>

#include "platform/stopwatch.hpp"

namespace shatterbox {

Cost run_program(Arguments arguments, const std::filesystem::path& printed) {
    std::vector<char*> pointers(arguments.size() + 1);
    std::ranges::transform(arguments, pointers.begin(),
                           [](std::string& argument) { return argument.data(); });
    posix_spawn_file_actions_t files{};
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, printed.c_str(),
                                     O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR);
    const Stopwatch stopwatch;
    pid_t id = 0;
    const int error = posix_spawnp(&id, pointers[0], &files, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    int status = 0;
    rusage usage{};
    if (error != 0 || wait4(id, &status, 0, &usage) != id || status != 0) {
        throw std::runtime_error(arguments[0] + " failed");
    }
    const auto in_ms = [](timeval time) {
        return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_usec) / 1e3;
    };
    return {stopwatch.milliseconds(), static_cast<double>(usage.ru_maxrss) / 1e3,
            in_ms(usage.ru_utime) + in_ms(usage.ru_stime)};
}

}  // namespace shatterbox
