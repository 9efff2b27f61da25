// A desktop's portal whose user picks the given addresses in turn, and cancels for an empty one. It
// prints each call.

#include <dbus/dbus.h>

#include <iostream>
#include <memory>

namespace {

using Message = std::unique_ptr<DBusMessage, decltype(&dbus_message_unref)>;

Message response(const char* address) {
    Message signal(
        dbus_message_new_signal("/request", "org.freedesktop.portal.Request", "Response"),
        dbus_message_unref);
    const dbus_uint32_t status = *address == '\0' ? 1 : 0;
    const char* key = status == 0 ? "uris" : "choices";
    DBusMessageIter fields;
    DBusMessageIter results;
    DBusMessageIter entry;
    DBusMessageIter value;
    DBusMessageIter list;
    dbus_message_iter_init_append(signal.get(), &fields);
    dbus_message_iter_append_basic(&fields, DBUS_TYPE_UINT32, &status);
    dbus_message_iter_open_container(&fields, DBUS_TYPE_ARRAY, "{sv}", &results);
    dbus_message_iter_open_container(&results, DBUS_TYPE_DICT_ENTRY, nullptr, &entry);
    dbus_message_iter_append_basic(&entry, DBUS_TYPE_STRING, static_cast<const void*>(&key));
    dbus_message_iter_open_container(&entry, DBUS_TYPE_VARIANT, "as", &value);
    dbus_message_iter_open_container(&value, DBUS_TYPE_ARRAY, "s", &list);
    dbus_message_iter_append_basic(&list, DBUS_TYPE_STRING, static_cast<const void*>(&address));
    dbus_message_iter_close_container(&value, &list);
    dbus_message_iter_close_container(&entry, &value);
    dbus_message_iter_close_container(&results, &entry);
    dbus_message_iter_close_container(&fields, &results);
    return signal;
}

}  // namespace

int main(int count, char** addresses) {
    DBusConnection* bus = dbus_bus_get(DBUS_BUS_SESSION, nullptr);
    dbus_bus_request_name(bus, "org.freedesktop.portal.Desktop", 0, nullptr);
    std::cout << "ready\n" << std::flush;
    for (int next = 1; next < count && dbus_connection_read_write(bus, 10) != 0;) {
        const Message call(dbus_connection_pop_message(bus), dbus_message_unref);
        if (call &&
            dbus_message_has_interface(call.get(), "org.freedesktop.portal.FileChooser") != 0) {
            std::cout << dbus_message_get_member(call.get()) << ' '
                      << dbus_message_get_signature(call.get()) << '\n'
                      << std::flush;
            const Message answer = response(addresses[next++]);
            dbus_message_set_destination(answer.get(), dbus_message_get_sender(call.get()));
            dbus_connection_send(bus, answer.get(), nullptr);
            dbus_connection_flush(bus);
        }
    }
}
