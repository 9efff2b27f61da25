#include <cstdlib>
#include <new>

#include "measure.hpp"

namespace {

std::size_t& counter() {
    thread_local std::size_t count = 0;
    return count;
}

}  // namespace

std::size_t shatterbox::allocation_count() {
    return counter();
}

// NOLINTBEGIN(cppcoreguidelines-no-malloc): this is the allocator.
void* operator new(std::size_t size) {
    ++counter();
    void* block = std::malloc(std::max<std::size_t>(size, 1));
    if (block == nullptr) {
        throw std::bad_alloc();
    }
    return block;
}

void operator delete(void* block) noexcept {
    std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept {
    std::free(block);
}
// NOLINTEND(cppcoreguidelines-no-malloc)
