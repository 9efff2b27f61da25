#include "platform/memory.hpp"

#include <array>
#include <memory>

#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

namespace shatterbox {

void keep_freed_memory() {
#ifdef M_MMAP_THRESHOLD
    constexpr int kKeptBytes = 32 << 20;  // glibc's largest threshold.
    mallopt(M_MMAP_THRESHOLD, kKeptBytes);
    mallopt(M_TRIM_THRESHOLD, kKeptBytes);
    // Arenas are left unlimited, or two threads that make shards would wait for each other.
#endif
}

void warm_heap() {
    constexpr std::size_t kBytes = 12U << 20U;
    constexpr std::size_t kPage = 4096;
    const auto block = std::make_unique_for_overwrite<std::array<char, kBytes>>();
    for (std::size_t offset = 0; offset < kBytes; offset += kPage) {
        static_cast<volatile char&>((*block)[offset]) = 0;
    }
}

}  // namespace shatterbox
