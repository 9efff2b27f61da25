#include "support/x_client.hpp"

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <array>
#include <chrono>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <thread>
#include <vector>

namespace shatterbox {
namespace {

using Connection = std::unique_ptr<Display, decltype(&XCloseDisplay)>;

Connection connect(const std::string& display) {
    Connection connection(XOpenDisplay(display.c_str()), XCloseDisplay);
    if (!connection) {
        throw std::runtime_error("cannot open display " + display);
    }
    return connection;
}

void send_message(Display* display, Window target, const char* type,
                  std::array<unsigned long, 5> data) {
    XEvent event{};
    event.xclient.type = ClientMessage;
    event.xclient.window = target;
    event.xclient.message_type = XInternAtom(display, type, False);
    event.xclient.format = 32;
    std::memcpy(&event.xclient.data, data.data(), sizeof data);
    XSendEvent(display, target, False, NoEventMask, &event);
}

void hand_over(Display* display, const XSelectionRequestEvent& request, const std::string& text) {
    const std::vector<unsigned char> bytes(text.begin(), text.end());
    XChangeProperty(display, request.requestor, request.property, request.target, 8,
                    PropModeReplace, bytes.data(), static_cast<int>(bytes.size()));
    XEvent reply{};
    reply.xselection = {SelectionNotify,
                        0,
                        True,
                        display,
                        request.requestor,
                        request.selection,
                        request.target,
                        request.property,
                        request.time};
    XSendEvent(display, request.requestor, False, NoEventMask, &reply);
}

}  // namespace

Image grab_screen(const std::string& display) {
    const Connection x = connect(display);
    Image image({DisplayWidth(x.get(), 0), DisplayHeight(x.get(), 0)});
    XImage* grabbed = XGetImage(x.get(), DefaultRootWindow(x.get()), 0, 0, image.size().x,
                                image.size().y, AllPlanes, ZPixmap);
    std::memcpy(image.pixels().data(), grabbed->data, image.pixels().size_bytes());
    XDestroyImage(grabbed);
    for (Rgba& pixel : image.pixels()) {
        pixel = {pixel.b, pixel.g, pixel.r, 255};
    }
    return image;
}

void set_resources(const std::string& display, const std::string& text) {
    const Connection connection = connect(display);
    const std::vector<unsigned char> bytes(text.begin(), text.end());
    XChangeProperty(connection.get(), XDefaultRootWindow(connection.get()), XA_RESOURCE_MANAGER,
                    XA_STRING, 8, PropModeReplace, bytes.data(), static_cast<int>(bytes.size()));
}

bool drop_text(const std::string& display, unsigned long window, const std::string& text,
               const char* type) {
    constexpr unsigned long kVersion = 5UL << 24U;
    const Connection x = connect(display);
    const auto atom = [&](const char* name) { return XInternAtom(x.get(), name, False); };
    const Window source =
        XCreateSimpleWindow(x.get(), DefaultRootWindow(x.get()), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(x.get(), atom("XdndSelection"), source, CurrentTime);
    send_message(x.get(), window, "XdndEnter", {source, kVersion, atom(type), 0, 0});
    send_message(x.get(), window, "XdndPosition",
                 {source, 0, 0, CurrentTime, atom("XdndActionCopy")});
    send_message(x.get(), window, "XdndDrop", {source, 0, CurrentTime, 0, 0});
    for (int waits = 0; waits < 3000; ++waits) {
        while (XPending(x.get()) > 0) {
            XEvent event{};
            XNextEvent(x.get(), &event);
            if (event.type == SelectionRequest) {
                hand_over(x.get(), event.xselectionrequest, text);
            } else if (event.type == ClientMessage &&
                       event.xclient.message_type == atom("XdndFinished")) {
                return true;
            }
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return false;
}

}  // namespace shatterbox
