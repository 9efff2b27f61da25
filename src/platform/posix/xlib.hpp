#pragma once

#include <X11/Xlib.h>

#include <memory>

#include "platform/posix/shared_library.hpp"

namespace shatterbox {

/// With a connection of its own to the X server, or null.
struct Xlib : SharedLibrary {
    Xlib() : SharedLibrary("libX11.so.6") {}

    SHATTERBOX_LOAD(XCheckTypedWindowEvent);
    SHATTERBOX_LOAD(XCloseDisplay);
    SHATTERBOX_LOAD(XConnectionNumber);
    SHATTERBOX_LOAD(XConvertSelection);
    SHATTERBOX_LOAD(XCreateSimpleWindow);
    SHATTERBOX_LOAD(XDefaultRootWindow);
    SHATTERBOX_LOAD(XDisplayHeight);
    SHATTERBOX_LOAD(XDisplayHeightMM);
    SHATTERBOX_LOAD(XFree);
    SHATTERBOX_LOAD(XGetDefault);
    SHATTERBOX_LOAD(XGetInputFocus);
    SHATTERBOX_LOAD(XGetWindowProperty);
    SHATTERBOX_LOAD(XInternAtom);
    SHATTERBOX_LOAD(XOpenDisplay);
    SHATTERBOX_LOAD(XSelectInput);

    std::unique_ptr<Display, decltype(XCloseDisplay)> display{
        is_whole() ? XOpenDisplay(nullptr) : nullptr, XCloseDisplay};
};

}  // namespace shatterbox
