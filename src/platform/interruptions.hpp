#pragma once

#include <array>
#include <csignal>
#include <string>

namespace shatterbox {

/// While one lives, SIGINT, SIGTERM and SIGHUP are noted and do not end the program, so that it can
/// finish in good order. One that the program was started to ignore, as by nohup, stays ignored.
class Interruptions {
public:
    Interruptions();
    Interruptions(const Interruptions&) = delete;
    Interruptions(Interruptions&&) = delete;
    Interruptions& operator=(const Interruptions&) = delete;
    Interruptions& operator=(Interruptions&&) = delete;
    ~Interruptions();

    [[nodiscard]] static bool came();
    /// If one came, throws an Error that says that `output` was not written.
    static void check(const std::string& output);

private:
    static constexpr std::array kSignals{SIGINT, SIGTERM, SIGHUP};

    std::array<struct sigaction, kSignals.size()> before_{};
};

}  // namespace shatterbox
