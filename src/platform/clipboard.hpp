#pragma once

#include <string>

namespace shatterbox {

/// What is on the desktop's clipboard that SDL 2, which has only text, does not give.
struct Clipboard {
    std::string picture{};  ///< A file's bytes.
    std::string files{};    ///< Their paths, one to a line.
};

/// It waits for the program that has the clipboard, so it is not for the window's thread. Throws
/// Error if that stops halfway.
Clipboard read_clipboard();

}  // namespace shatterbox
