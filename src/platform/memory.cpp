#include "platform/memory.hpp"

#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

namespace shatterbox {

void keep_freed_memory() {
#ifdef M_MMAP_THRESHOLD
    constexpr int kKeptBytes = 32 << 20;  // glibc's largest threshold.
    mallopt(M_MMAP_THRESHOLD, kKeptBytes);
    mallopt(M_TRIM_THRESHOLD, kKeptBytes);
    mallopt(M_ARENA_MAX, 1);  // Or a helper thread would start on cold pages of its own.
#endif
}

}  // namespace shatterbox
