#include "platform/posix/portal.hpp"

#if SHATTERBOX_HAS_DBUS
#include <dbus/dbus.h>
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <memory>

#include "platform/posix/shared_library.hpp"
#include "platform/system.hpp"
#include "platform/uri.hpp"
#if SHATTERBOX_HAS_X11
#include "platform/posix/xlib.hpp"
#endif

namespace shatterbox {
namespace {

using Cursor = DBusMessageIter;

/// With no bus to join, libdbus would start one.
bool has_session_bus() {
    const char* runtime = std::getenv("XDG_RUNTIME_DIR");
    std::error_code missing;
    return std::getenv("DBUS_SESSION_BUS_ADDRESS") != nullptr ||
           (runtime != nullptr && std::filesystem::exists(std::string(runtime) + "/bus", missing));
}

/// Which is ours, since the player has just asked it for a dialog. Empty unless it is X11's.
std::string focused_window() {
#if SHATTERBOX_HAS_X11
    if (const Xlib x; x.display) {
        Window window = None;
        int revert = 0;
        x.XGetInputFocus(x.display.get(), &window, &revert);
        return window > PointerRoot ? fmt::format("x11:{:x}", window) : "";
    }
#endif
    return "";
}

/// "*.[pP][nN][gG]", since the portal's patterns mind the case.
std::string pattern_for(const std::string& extension) {
    std::string pattern = "*.";
    for (const char letter : extension.substr(1)) {
        pattern += {'[', letter, static_cast<char>(std::toupper(letter)), ']'};
    }
    return pattern;
}

/// On a connection of its own, whose end closes the dialog.
class PortalDialog : SharedLibrary {
public:
    explicit PortalDialog(const FileQuestion& question) : SharedLibrary("libdbus-1.so.3") {
        if (!is_whole() || !has_session_bus()) {
            return;
        }
        if (DBusConnection* bus = dbus_bus_get_private(DBUS_BUS_SESSION, nullptr)) {
            bus_.reset(bus,
                       [close = dbus_connection_close, free = dbus_connection_unref](auto* it) {
                           close(it);
                           free(it);
                       });
            dbus_connection_set_exit_on_disconnect(bus, FALSE);
            send(question);
        }
    }

    FileAnswer answer() {
        const bool is_connected = bus_ && dbus_connection_read_write(bus_.get(), 0) != 0;
        while (const Message message{bus_ ? dbus_connection_pop_message(bus_.get()) : nullptr,
                                     dbus_message_unref}) {
            if (dbus_message_get_type(message.get()) == DBUS_MESSAGE_TYPE_ERROR) {
                return {FileAnswer::Kind::NoDialog};
            }
            if (dbus_message_is_signal(message.get(), "org.freedesktop.portal.Request",
                                       "Response") != 0 &&
                dbus_message_has_signature(message.get(), "ua{sv}") != 0) {
                return read_response(*message);
            }
        }
        return {is_connected ? FileAnswer::Kind::NotYet : FileAnswer::Kind::NoDialog};
    }

private:
    using Message = std::unique_ptr<DBusMessage, void (*)(DBusMessage*)>;
    using Fill = std::function<void(Cursor&)>;

    /// libdbus ends the program at text that is not UTF-8.
    void put(Cursor& to, const std::string& text) {
        const char* first = dbus_validate_utf8(text.c_str(), nullptr) != 0 ? text.c_str() : "";
        dbus_message_iter_append_basic(&to, DBUS_TYPE_STRING, static_cast<const void*>(&first));
    }

    void nest(Cursor& to, int type, const char* signature, const Fill& fill) {
        Cursor inner;
        dbus_message_iter_open_container(&to, type, signature, &inner);
        fill(inner);
        dbus_message_iter_close_container(&to, &inner);
    }

    void put_option(Cursor& to, const char* key, const char* signature, const Fill& fill) {
        nest(to, DBUS_TYPE_DICT_ENTRY, nullptr, [&](Cursor& entry) {
            put(entry, key);
            nest(entry, DBUS_TYPE_VARIANT, signature, fill);
        });
    }

    void put_filter(Cursor& to, const std::string& name, const std::vector<std::string>& patterns) {
        nest(to, DBUS_TYPE_STRUCT, nullptr, [&](Cursor& filter) {
            put(filter, name);
            nest(filter, DBUS_TYPE_ARRAY, "(us)", [&](Cursor& list) {
                for (const std::string& pattern : patterns) {
                    nest(list, DBUS_TYPE_STRUCT, nullptr, [&](Cursor& entry) {
                        const dbus_uint32_t by_name = 0;
                        dbus_message_iter_append_basic(&entry, DBUS_TYPE_UINT32, &by_name);
                        put(entry, pattern);
                    });
                }
            });
        });
    }

    void put_options(Cursor& to, const FileQuestion& question) {
        put_option(to, "current_name", "s", [&](Cursor& value) { put(value, question.name); });
        put_option(to, "current_folder", "ay", [&](Cursor& value) {
            nest(value, DBUS_TYPE_ARRAY, "y", [&](Cursor& bytes) {
                for (const char byte : question.folder.string() + '\0') {
                    dbus_message_iter_append_basic(&bytes, DBUS_TYPE_BYTE, &byte);
                }
            });
        });
        std::vector<std::string> patterns(question.extensions.size());
        std::ranges::transform(question.extensions, patterns.begin(), pattern_for);
        put_option(to, "filters", "a(sa(us))", [&](Cursor& value) {
            nest(value, DBUS_TYPE_ARRAY, "(sa(us))", [&](Cursor& list) {
                put_filter(list, question.kind_of_file(), patterns);
                put_filter(list, "All files", {"*"});
            });
        });
    }

    void send(const FileQuestion& question) {
        const Message call(dbus_message_new_method_call("org.freedesktop.portal.Desktop",
                                                        "/org/freedesktop/portal/desktop",
                                                        "org.freedesktop.portal.FileChooser",
                                                        question.saves ? "SaveFile" : "OpenFile"),
                           dbus_message_unref);
        Cursor arguments;
        dbus_message_iter_init_append(call.get(), &arguments);
        put(arguments, focused_window());
        put(arguments, question.title);
        nest(arguments, DBUS_TYPE_ARRAY, "{sv}",
             [&](Cursor& options) { put_options(options, question); });
        dbus_connection_send(bus_.get(), call.get(), nullptr);
    }

    /// The first text at the cursor or within what is there. It moves on.
    std::string take_text(Cursor& from) {
        const char* text = "";
        const int type = dbus_message_iter_get_arg_type(&from);
        Cursor inner;
        if (type == DBUS_TYPE_VARIANT || type == DBUS_TYPE_ARRAY) {
            dbus_message_iter_recurse(&from, &inner);
            return take_text(inner);
        }
        if (type == DBUS_TYPE_STRING) {
            dbus_message_iter_get_basic(&from, static_cast<void*>(&text));
        }
        dbus_message_iter_next(&from);
        return text;
    }

    /// Desktops differ in the status that they give for Escape, so only the file counts.
    FileAnswer read_response(DBusMessage& response) {
        Cursor fields;
        Cursor results;
        dbus_message_iter_init(&response, &fields);
        dbus_message_iter_next(&fields);
        for (dbus_message_iter_recurse(&fields, &results);
             dbus_message_iter_get_arg_type(&results) == DBUS_TYPE_DICT_ENTRY;
             dbus_message_iter_next(&results)) {
            Cursor entry;
            dbus_message_iter_recurse(&results, &entry);
            constexpr std::string_view kScheme = "file:";
            if (const std::string address = take_text(entry) == "uris" ? take_text(entry) : "";
                address.starts_with(kScheme)) {
                return {FileAnswer::Kind::Chosen,
                        path_of_address(without_percent_codes(address.substr(kScheme.size())))};
            }
        }
        return {FileAnswer::Kind::Cancelled};
    }

    // NOLINTBEGIN(readability-identifier-naming)
    SHATTERBOX_LOAD(dbus_bus_get_private);
    SHATTERBOX_LOAD(dbus_connection_close);
    SHATTERBOX_LOAD(dbus_connection_pop_message);
    SHATTERBOX_LOAD(dbus_connection_read_write);
    SHATTERBOX_LOAD(dbus_connection_send);
    SHATTERBOX_LOAD(dbus_connection_set_exit_on_disconnect);
    SHATTERBOX_LOAD(dbus_connection_unref);
    SHATTERBOX_LOAD(dbus_message_get_type);
    SHATTERBOX_LOAD(dbus_message_has_signature);
    SHATTERBOX_LOAD(dbus_message_is_signal);
    SHATTERBOX_LOAD(dbus_message_iter_append_basic);
    SHATTERBOX_LOAD(dbus_message_iter_close_container);
    SHATTERBOX_LOAD(dbus_message_iter_get_arg_type);
    SHATTERBOX_LOAD(dbus_message_iter_get_basic);
    SHATTERBOX_LOAD(dbus_message_iter_init);
    SHATTERBOX_LOAD(dbus_message_iter_init_append);
    SHATTERBOX_LOAD(dbus_message_iter_next);
    SHATTERBOX_LOAD(dbus_message_iter_open_container);
    SHATTERBOX_LOAD(dbus_message_iter_recurse);
    SHATTERBOX_LOAD(dbus_message_new_method_call);
    SHATTERBOX_LOAD(dbus_message_unref);
    SHATTERBOX_LOAD(dbus_validate_utf8);
    // NOLINTEND(readability-identifier-naming)

    std::shared_ptr<DBusConnection> bus_;
};

}  // namespace

DesktopDialog open_portal_dialog(const FileQuestion& question) {
    return [dialog = std::make_shared<PortalDialog>(question)] { return dialog->answer(); };
}

}  // namespace shatterbox
#else
shatterbox::DesktopDialog shatterbox::open_portal_dialog(const FileQuestion& /*question*/) {
    return [] { return FileAnswer{FileAnswer::Kind::NoDialog}; };
}
#endif
