# The tests that need no window, which scripts/test-windows runs under Wine on the unpacked zip.
target_sources(shatterbox_tests PRIVATE windows/process.cpp windows/platform_test.cpp)
target_compile_definitions(shatterbox_tests PRIVATE
    SHATTERBOX_PROGRAM="Z:${PROJECT_BINARY_DIR}/unpacked/shatterbox.com")
foreach(tool ffmpeg ffprobe)
    add_executable(${tool} windows/host_tool.cpp)
    target_link_libraries(${tool} PRIVATE shatterbox_platform)
    set_target_properties(${tool} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tools")
    add_dependencies(shatterbox_tests ${tool})
endforeach()

# All the tests in one object file would be more than Windows' format can hold.
set_target_properties(shatterbox_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 24)
