#pragma once

#include <string>

namespace shatterbox {

/// The bytes of the picture on the desktop's clipboard, or none. It waits for the program that has
/// them, so it is not for the window's thread. Throws Error if that stops halfway.
std::string clipboard_picture();

}  // namespace shatterbox
