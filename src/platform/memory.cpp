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
#endif
}

}  // namespace shatterbox
