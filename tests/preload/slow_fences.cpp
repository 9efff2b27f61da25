// Preloaded into the program, this stalls Mesa's threads while they hold a fence's mutex, as a busy
// machine sometimes does. It says so on standard error, and also if such a mutex is destroyed.
#include <dlfcn.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <random>
#include <string_view>

namespace {

template <class Function>
Function* next_named(const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

bool is_mesas_thread() {
    std::array<char, 17> name{};
    prctl(PR_GET_NAME, name.data());
    return std::string_view(name.data()).starts_with("llvmpipe-");
}

}  // namespace

extern "C" int pthread_cond_broadcast(pthread_cond_t* cond) noexcept {
    constexpr int kStallMicroseconds = 5000;
    thread_local std::minstd_rand random(gettid());
    if (is_mesas_thread() && random() % 3 == 0) {
        std::fputs("stalled\n", stderr);
        usleep(kStallMicroseconds);
    }
    return next_named<int(pthread_cond_t*)>("pthread_cond_broadcast")(cond);
}

extern "C" int pthread_mutex_destroy(pthread_mutex_t* mutex) noexcept {
    if (mutex->__data.__lock != 0) {
        std::fputs("destroyed while held\n", stderr);
    }
    return next_named<int(pthread_mutex_t*)>("pthread_mutex_destroy")(mutex);
}
