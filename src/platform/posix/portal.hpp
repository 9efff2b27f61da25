#pragma once

#include "platform/desktop_dialog.hpp"

namespace shatterbox {

/// Through xdg-desktop-portal, which shows the dialog of whichever desktop is running.
DesktopDialog open_portal_dialog(const FileQuestion& question);

}  // namespace shatterbox
