file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(shatterbox_bench ${sources} ../tests/support/per_pixel.cpp)
target_include_directories(shatterbox_bench PRIVATE ../tests)
target_link_libraries(shatterbox_bench PRIVATE shatterbox_play)
