#include "platform/terminal.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace shatterbox {

bool error_output_is_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

MutedErrorOutput::MutedErrorOutput() : original_(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0)) {
    if (const int nowhere = original_ < 0 ? -1 : open("/dev/null", O_WRONLY | O_CLOEXEC);
        nowhere >= 0) {
        dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
}

MutedErrorOutput::~MutedErrorOutput() {
    if (original_ >= 0) {
        dup2(original_, STDERR_FILENO);
        close(original_);
    }
}

}  // namespace shatterbox
