#include "platform/terminal.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

namespace shatterbox {

std::vector<std::string> join_terminal(int count, const char* const* arguments) {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    return {arguments, arguments + count};
}

bool write_to(Stream stream, std::string_view text) {
    std::FILE* file = stream == Stream::Output ? stdout : stderr;
    return std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0;
}

bool error_output_is_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

bool errors_need_a_box() {
    return std::getenv("SHATTERBOX_ERROR_BOX") != nullptr;
}

void without_error_output(const std::function<void()>& task) {
    const int original = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    if (const int nowhere = original < 0 ? -1 : open("/dev/null", O_WRONLY | O_CLOEXEC);
        nowhere >= 0) {
        dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
    task();
    if (original >= 0) {
        dup2(original, STDERR_FILENO);
        close(original);
    }
}

}  // namespace shatterbox
