#pragma once

#include <string>

#include "image/image.hpp"

namespace shatterbox {

// Xlib's macros clash with GoogleTest, so all that needs it is here.

Image grab_screen(const std::string& display);

/// As xrdb does.
void set_resources(const std::string& display, const std::string& text);

/// Drops the text on the window as a file manager does, by XDND. False if the window did not take
/// it.
bool drop_text(const std::string& display, unsigned long window, const std::string& text,
               const char* type);

}  // namespace shatterbox
