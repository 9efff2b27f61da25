// Linked into sanitized builds, so that the leak check faults our code and not the system's.

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the names are given.
extern "C" {

/// Once Mesa's driver is unloaded, what its globals held would count as leaked.
int dlclose(void* /*library*/) {
    return 0;
}

/// D-Bus keeps a buffer after SDL has shut it down. For the other two, see fuzz/leaks.txt.
const char* __lsan_default_suppressions() {
    return "leak:libdbus-1\nleak:libfontconfig\nleak:xmlParseEntityValue\n";
}

/// GCC 12's runtime takes a thread-local block that happens to start 16 bytes into a page to have a
/// header, and crashes on the range that it reads there (google/sanitizers, 1322).
const char* __lsan_default_options() {
    return "print_suppressions=0:intercept_tls_get_addr=0";
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
