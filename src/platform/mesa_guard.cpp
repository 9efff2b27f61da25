#include "platform/mesa_guard.hpp"

#include <ctime>

#ifdef __GLIBC__

#include <dlfcn.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace {

auto libc_destroy() {
    static const auto destroy =
        reinterpret_cast<int (*)(pthread_mutex_t*)>(dlsym(RTLD_NEXT, "pthread_mutex_destroy"));
    return destroy;
}

}  // namespace

// A fence is freed only once every thread has taken its mutex, so one more turn outlasts them all.
extern "C" int pthread_mutex_destroy(pthread_mutex_t* mutex) noexcept {
    // Seconds. This and the owner's check are for a library that never lets go.
    constexpr int kPatience = 10;
    const timespec limit{std::time(nullptr) + kPatience, 0};
    if (pthread_mutex_trylock(mutex) == 0 || (mutex->__data.__owner != syscall(SYS_gettid) &&
                                              pthread_mutex_timedlock(mutex, &limit) == 0)) {
        pthread_mutex_unlock(mutex);
    }
    return libc_destroy()(mutex);
}

void shatterbox::guard_mesas_fences() {
    libc_destroy();
}

#else

void shatterbox::guard_mesas_fences() {}

#endif
