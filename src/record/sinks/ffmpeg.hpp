#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "platform/child_process.hpp"

namespace shatterbox {

/// A run of ffmpeg. It is given only names of ours, so the user's never reach it. Each call throws
/// an Error that starts with `purpose` if it has failed.
class Ffmpeg {
public:
    /// It runs in `folder`. `arguments` are words with spaces between them.
    Ffmpeg(const std::string& arguments, const std::filesystem::path& folder,
           std::filesystem::path purpose);

    /// The bytes must last until it is ready again.
    void send(std::string_view bytes) { unsent_ = bytes; }
    /// Sends some more. True once it has had all.
    bool ready();
    /// Ends its input. True once it has ended well.
    bool finish();
    /// For a short run: finishes it, and gives all that it printed.
    std::string wait();

private:
    [[noreturn]] void fail(int status) const;

    std::filesystem::path purpose_;
    ChildProcess process_;
    std::string_view unsent_;
    bool stopped_reading_ = false;
};

}  // namespace shatterbox
