#pragma once

#include <dlfcn.h>

namespace shatterbox {

/// A library of the desktop's, which the program can start without. It stays loaded.
class SharedLibrary {
public:
    explicit SharedLibrary(const char* file) : handle_(dlopen(file, RTLD_NOW)) {}

    /// Whether it is there, with every function that was asked for.
    [[nodiscard]] bool is_whole() const { return is_whole_; }

protected:
    template <class Pointer>
    Pointer find(const char* name) {
        void* found = handle_ != nullptr ? dlsym(handle_, name) : nullptr;
        is_whole_ = is_whole_ && found != nullptr;
        return reinterpret_cast<Pointer>(found);
    }

private:
    void* handle_;
    bool is_whole_ = true;
};

}  // namespace shatterbox

/// A member of a SharedLibrary's heir, with the name and the type that the library's header gives.
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define SHATTERBOX_LOAD(name) decltype(&::name) name = find<decltype(&::name)>(#name)
