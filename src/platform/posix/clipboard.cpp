#include "platform/clipboard.hpp"

#if SHATTERBOX_HAS_X11
#include <poll.h>

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "platform/error.hpp"
#include "platform/posix/xlib.hpp"
#include "platform/stopwatch.hpp"

namespace shatterbox {
namespace {

/// An editor may encode a large picture only when it is asked for.
constexpr double kPatienceMs = 10'000;
constexpr std::size_t kMaxBytes = std::size_t{1} << 30U;
/// The best first. A drawing's PNG has all that its own program showed.
constexpr std::array kTypes{"image/png",  "image/svg+xml", "image/webp", "image/tiff", "image/avif",
                            "image/heic", "image/jpeg",    "image/gif",  "image/bmp"};

/// A window of its own, into whose property the clipboard's owner writes.
class Inbox : Xlib {
public:
    explicit Inbox(Xlib xlib)
        : Xlib(std::move(xlib)),
          window_(
              XCreateSimpleWindow(display_, XDefaultRootWindow(display_), 0, 0, 1, 1, 0, 0, 0)) {
        XSelectInput(display_, window_, PropertyChangeMask);
    }

    [[nodiscard]] Atom atom(const char* name) const { return XInternAtom(display_, name, False); }

    /// Empty if the owner has nothing of that type.
    std::string ask_for(const char* type) {
        XConvertSelection(display_, atom("CLIPBOARD"), atom(type), property_, window_, CurrentTime);
        if (wait_for(SelectionNotify).xselection.property == None) {
            return {};
        }
        std::string bytes = take();
        if (taken_type_ != atom("INCR")) {
            return bytes;
        }
        bytes.clear();  // It comes in parts, of which the last is empty.
        while (bytes.size() <= kMaxBytes) {
            if (wait_for(PropertyNotify).xproperty.state == PropertyNewValue) {
                const std::string part = take();
                if (part.empty() && taken_type_ != None) {
                    return bytes;
                }
                bytes += part;
            }
        }
        throw Error("The picture on the clipboard is over 1 GiB.");
    }

private:
    XEvent wait_for(int type) {
        XEvent event{};
        for (const Stopwatch waited;
             XCheckTypedWindowEvent(display_, window_, type, &event) == 0;) {
            if (waited.milliseconds() > kPatienceMs) {
                throw Error("The program that has the clipboard does not answer.");
            }
            pollfd connection{XConnectionNumber(display_), POLLIN, 0};
            poll(&connection, 1, 20);
        }
        return event;
    }

    std::string take() {
        int bits = 0;
        unsigned long count = 0;
        unsigned long left = 0;
        unsigned char* data = nullptr;
        XGetWindowProperty(display_, window_, property_, 0, kMaxBytes / 4, True, AnyPropertyType,
                           &taken_type_, &bits, &count, &left, &data);
        const std::unique_ptr<unsigned char, decltype(XFree)> owned(data, XFree);
        return {data, data + count * (bits == 32 ? sizeof(long) : bits / 8)};
    }

    Display* display_ = display.get();
    Window window_;
    Atom property_ = atom("SHATTERBOX_PASTE");
    Atom taken_type_ = None;
};

}  // namespace

Clipboard read_clipboard() {
    Xlib xlib;
    if (!xlib.display) {
        return {};
    }
    Inbox inbox(std::move(xlib));
    const std::string list = inbox.ask_for("TARGETS");
    std::vector<Atom> offered(list.size() / sizeof(Atom));
    list.copy(reinterpret_cast<char*>(offered.data()), offered.size() * sizeof(Atom));
    for (const char* type : kTypes) {
        if (std::ranges::count(offered, inbox.atom(type)) > 0) {
            return {.picture = inbox.ask_for(type)};
        }
    }
    return {};
}

}  // namespace shatterbox
#else
shatterbox::Clipboard shatterbox::read_clipboard() {
    return {};
}
#endif
