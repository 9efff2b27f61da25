#include "platform/claim.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace shatterbox {

Claim::Claim(const std::filesystem::path& path)
    : descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK)) {
    if (held() && (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 || access(path.c_str(), F_OK) != 0)) {
        close(std::exchange(descriptor_, -1));
    }
}

Claim::~Claim() {
    if (held()) {
        close(descriptor_);
    }
}

}  // namespace shatterbox
