file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/[a-z]*_main\\.cpp$")
add_executable(shatterbox_bench ${sources} ../tests/support/per_pixel.cpp
    ../tests/support/ragged.cpp ../tests/support/scenes.cpp ../tests/support/structures.cpp)
shatterbox_compile_as_one(shatterbox_bench)
# An inlined operator new would let the compiler leave out allocations that the game makes.
set_source_files_properties(allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(shatterbox_bench PRIVATE ../tests)
target_link_libraries(shatterbox_bench PRIVATE shatterbox_record box2d::box2d shatterbox_opencv)
target_compile_definitions(shatterbox_bench PRIVATE SHATTERBOX_PROGRAM="$<TARGET_FILE:shatterbox>")
add_dependencies(shatterbox_bench shatterbox)

add_executable(shatterbox_level_trials levels_main.cpp ../tests/support/level_trials.cpp)
shatterbox_compile_as_one(shatterbox_level_trials)
target_include_directories(shatterbox_level_trials PRIVATE ../tests)
target_link_libraries(shatterbox_level_trials PRIVATE shatterbox_play)

add_executable(shatterbox_sound_figures sounds_main.cpp ../tests/support/sound_figures.cpp)
shatterbox_compile_as_one(shatterbox_sound_figures)
target_include_directories(shatterbox_sound_figures PRIVATE ../tests)
target_link_libraries(shatterbox_sound_figures PRIVATE shatterbox_options)
add_dependencies(shatterbox_bench shatterbox_level_trials shatterbox_sound_figures)
