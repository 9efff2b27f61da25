#include "platform/interruptions.hpp"

#include <atomic>

#include "platform/error.hpp"

namespace shatterbox {
namespace {

/// A signal's handler can be given no state.
std::atomic<bool>& noted() {
    static constinit std::atomic<bool> flag = false;
    return flag;
}

}  // namespace

Interruptions::Interruptions() {
    struct sigaction note{};  // With no SA_RESTART, it also ends a wait for a pipe.
    note.sa_handler = [](int) { noted() = true; };
    for (std::size_t i = 0; i < kSignals.size(); ++i) {
        sigaction(kSignals[i], nullptr, &before_[i]);
        if (before_[i].sa_handler != SIG_IGN) {
            sigaction(kSignals[i], &note, nullptr);
        }
    }
}

Interruptions::~Interruptions() {
    for (std::size_t i = 0; i < kSignals.size(); ++i) {
        sigaction(kSignals[i], &before_[i], nullptr);
    }
}

bool Interruptions::came() {
    return noted();
}

void Interruptions::check(const std::string& output) {
    if (came()) {
        throw Error(output + ": interrupted; nothing was written");
    }
}

}  // namespace shatterbox
