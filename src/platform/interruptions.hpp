#pragma once

#include <atomic>
#include <functional>
#include <string>

#include "platform/error.hpp"

namespace shatterbox {

/// While one lives, Ctrl+C, a closed terminal and SIGTERM are noted and do not end the program, so
/// that it can finish in good order. One that the program was started to ignore, as by nohup, stays
/// ignored.
class Interruptions {
public:
    Interruptions();
    Interruptions(const Interruptions&) = delete;
    Interruptions(Interruptions&&) = delete;
    Interruptions& operator=(const Interruptions&) = delete;
    Interruptions& operator=(Interruptions&&) = delete;
    ~Interruptions() { restore_(); }

    [[nodiscard]] static bool came() { return noted(); }
    /// If one came, throws an Error that says that `output` was not written.
    static void check(const std::string& output) {
        if (came()) {
            throw Error(output + ": interrupted; nothing was written");
        }
    }

private:
    /// A signal's handler can be given no state.
    static std::atomic<bool>& noted() {
        static constinit std::atomic<bool> flag = false;
        return flag;
    }

    std::function<void()> restore_;
};

}  // namespace shatterbox
