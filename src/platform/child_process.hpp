#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace shatterbox {

/// The program's path, if it is on PATH, or on Windows beside ours.
std::optional<std::filesystem::path> find_program(std::string_view name);

/// A program that we feed through its standard input, started without a shell. It is killed if it
/// is still running at the end. No call waits for more than a few milliseconds.
class ChildProcess {
public:
    /// What its standard output is: more of what it prints, or data to be read apart from that.
    enum class Output : std::uint8_t { Printed, Data };

    /// It runs in `folder`. Throws Error.
    ChildProcess(const std::filesystem::path& program, std::vector<std::string> arguments,
                 const std::filesystem::path& folder, Output output = Output::Printed);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess(ChildProcess&&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ChildProcess& operator=(ChildProcess&&) = delete;
    ~ChildProcess();

    /// How many of the bytes it took, or nothing if it has stopped reading.
    [[nodiscard]] std::optional<std::size_t> write_some(std::string_view bytes);

    /// Fills the start of `room` with its data, and gives the length, or nothing at the end of
    /// them.
    [[nodiscard]] std::optional<std::size_t> read_data(std::span<char> room);

    /// Ends its input. Once it has exited, gives its status, or 128 plus the signal that ended it.
    std::optional<int> finish();

    /// The first mebibyte of what it has printed. It is kept in memory, because a full disk is one
    /// of the things that a program may have to report.
    [[nodiscard]] const std::string& printed() const { return printed_; }

private:
    struct Parts;

    /// Takes in what it has printed since the last call, so that it never waits for us.
    void listen();
    /// Fills the start of `room` with what it has printed, without waiting, and gives the length.
    std::size_t read_some(std::span<char> room);

    std::unique_ptr<Parts> parts_;
    std::optional<int> status_;
    std::string printed_;
};

/// Runs it in `folder`, and says whether it ended well and in time. `arguments` are words of ours,
/// with spaces between them. Throws Error if it cannot be started.
bool run_to_end(const std::filesystem::path& program, std::string_view arguments,
                const std::filesystem::path& folder, double seconds);

/// As this system's shell would need them typed.
std::string quote_for_shell(const std::vector<std::string>& arguments);

}  // namespace shatterbox
