#include "platform/interruptions.hpp"

#include <array>
#include <csignal>

namespace shatterbox {

Interruptions::Interruptions() {
    static constexpr std::array kSignals{SIGINT, SIGTERM, SIGHUP};
    std::array<struct sigaction, kSignals.size()> before{};
    struct sigaction note{};  // With no SA_RESTART, it also ends a wait for a pipe.
    note.sa_handler = [](int) { noted() = true; };
    for (std::size_t i = 0; i < kSignals.size(); ++i) {
        sigaction(kSignals[i], nullptr, &before[i]);
        if (before[i].sa_handler != SIG_IGN) {
            sigaction(kSignals[i], &note, nullptr);
        }
    }
    restore_ = [before] {
        for (std::size_t i = 0; i < kSignals.size(); ++i) {
            sigaction(kSignals[i], &before[i], nullptr);
        }
    };
}

}  // namespace shatterbox
