# The picture tests alone, which scripts/test-portable runs against the pinned libraries.
get_target_property(sources shatterbox_tests SOURCES)
list(FILTER sources INCLUDE REGEX "/(picture_[a-z_]+|masks|scenes|workspace)\\.cpp$")
set_target_properties(shatterbox_tests PROPERTIES SOURCES "${sources};posix/process.cpp")
target_compile_definitions(shatterbox_tests PRIVATE SHATTERBOX_PROGRAM="$<TARGET_FILE:shatterbox>")
add_dependencies(shatterbox_tests shatterbox)
