#include "platform/claim.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstdio>

namespace shatterbox {

Claim::Claim(const std::filesystem::path& path) {
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 && access(path.c_str(), F_OK) == 0) {
        hold_.reset(fdopen(descriptor, "r"));
    }
    if (!held() && descriptor >= 0) {
        close(descriptor);
    }
}

void Claim::Release::operator()(void* hold) const {
    std::fclose(static_cast<std::FILE*>(hold));
}

}  // namespace shatterbox
