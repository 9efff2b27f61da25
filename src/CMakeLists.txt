if(WIN32)
    set(other_system posix)
else()
    set(other_system windows)
endif()

# One library for each folder. It may include and link only what it USES, and what they use.
function(shatterbox_layer folder)
    cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;PRIVATE")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp")
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$|/platform/${other_system}/")
    list(TRANSFORM SHATTERBOX_LEFT_OUT PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" OUTPUT_VARIABLE left_out)
    list(REMOVE_ITEM sources ${left_out} "")
    set(reach ${folder})
    foreach(used IN LISTS layer_USES)
        list(APPEND reach ${reach_of_${used}})
    endforeach()
    list(REMOVE_DUPLICATES reach)
    set(reach_of_${folder} ${reach} PARENT_SCOPE)
    list(JOIN reach "," reach)
    set(layers ${layers} "${folder}:${reach}" PARENT_SCOPE)
    list(TRANSFORM layer_USES PREPEND shatterbox_)
    add_library(shatterbox_${folder} STATIC ${sources})
    target_link_libraries(shatterbox_${folder}
        PUBLIC shatterbox_options ${layer_USES} PRIVATE ${layer_PRIVATE})
    shatterbox_compile_as_one(shatterbox_${folder})
endfunction()

file(GLOB_RECURSE embedded_names CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
    "${PROJECT_SOURCE_DIR}/assets/*.png" "${PROJECT_SOURCE_DIR}/assets/*.json"
    "${PROJECT_SOURCE_DIR}/shaders/*")
list(TRANSFORM embedded_names PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE embedded_files)
list(APPEND embedded_names window-icon)
list(APPEND embedded_files "${PROJECT_SOURCE_DIR}/packaging/icons/128.png")
if(SHATTERBOX_FONT)
    list(APPEND embedded_names font)
    list(APPEND embedded_files "${SHATTERBOX_FONT}")
endif()
if(SHATTERBOX_BOLD_FONT)
    list(APPEND embedded_names bold-font)
    list(APPEND embedded_files "${SHATTERBOX_BOLD_FONT}")
endif()
add_custom_command(OUTPUT embedded.cpp
    COMMAND "${CMAKE_COMMAND}" "-DNAMES=${embedded_names}" "-DFILES=${embedded_files}"
            -DOUTPUT=embedded.cpp -P "${PROJECT_SOURCE_DIR}/cmake/embed.cmake"
    DEPENDS ${embedded_files} "${PROJECT_SOURCE_DIR}/cmake/embed.cmake"
    COMMENT "Embedding assets and shaders" VERBATIM)
file(GLOB_RECURSE simulation_files CONFIGURE_DEPENDS
    geometry/* fracture/* stress/* physics/* scene/* frame/* sim/* levels/*)
add_custom_command(OUTPUT build_id.cpp
    COMMAND "${CMAKE_COMMAND}" "-DFILES=${simulation_files}" "-DVERSION=${PROJECT_VERSION}"
            "-DTOOLCHAIN=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} ${CMAKE_SYSTEM_PROCESSOR}"
            -DOUTPUT=build_id.cpp -P "${PROJECT_SOURCE_DIR}/cmake/build_id.cmake"
    DEPENDS ${simulation_files} "${PROJECT_SOURCE_DIR}/cmake/build_id.cmake"
    COMMENT "Naming the build" VERBATIM)
add_library(shatterbox_embedded STATIC embedded.cpp build_id.cpp)
target_include_directories(shatterbox_embedded PRIVATE .)

shatterbox_layer(platform USES embedded PRIVATE shatterbox_desktop_libraries PkgConfig::utf8proc)
if(WIN32)  # See platform/windows/utf8_paths.cpp.
    target_link_options(shatterbox_platform INTERFACE LINKER:--wrap=mbrtowc,-u,__wrap_mbrtowc)
endif()
shatterbox_layer(geometry)
shatterbox_layer(fracture USES geometry)
target_link_libraries(shatterbox_fracture PUBLIC Threads::Threads)
# The inner loops of a click and of a frame gain from -O3; elsewhere it only slows the build.
target_compile_options(shatterbox_geometry PRIVATE ${SHATTERBOX_FULLY_OPTIMISED})
target_compile_options(shatterbox_fracture PRIVATE ${SHATTERBOX_FULLY_OPTIMISED})
shatterbox_layer(stress USES fracture PRIVATE shatterbox_eigen)
shatterbox_layer(image USES platform geometry PRIVATE shatterbox_picture_libraries)
shatterbox_layer(text USES image PRIVATE PkgConfig::lettering)
shatterbox_layer(video USES image PRIVATE shatterbox_webp)
target_compile_options(shatterbox_video PRIVATE ${SHATTERBOX_FULLY_OPTIMISED})
shatterbox_layer(physics USES geometry PRIVATE box2d::box2d)
shatterbox_layer(scene USES fracture text video)
shatterbox_layer(frame USES scene)
shatterbox_layer(sim USES frame physics stress)
shatterbox_layer(levels USES sim)
shatterbox_layer(formats USES levels PRIVATE nlohmann_json::nlohmann_json shatterbox_stb PkgConfig::sdl)
shatterbox_layer(play USES formats)
shatterbox_layer(render USES frame PRIVATE PkgConfig::sdl)
target_link_libraries(shatterbox_render PUBLIC PkgConfig::epoxy)
target_compile_options(shatterbox_render PRIVATE ${SHATTERBOX_FULLY_OPTIMISED})
shatterbox_layer(audio USES frame PRIVATE PkgConfig::sdl PkgConfig::ebur128)
target_compile_options(shatterbox_audio PRIVATE ${SHATTERBOX_FULLY_OPTIMISED})
shatterbox_layer(record USES play render audio PRIVATE ZLIB::ZLIB shatterbox_gif shatterbox_webp)
shatterbox_layer(ui USES record PRIVATE shatterbox_imgui shatterbox_stb)
# It takes longer to optimise than to run, once it is instrumented.
target_compile_options(shatterbox_ui PRIVATE $<$<BOOL:${SHATTERBOX_SANITIZE}>:${SHATTERBOX_UNOPTIMISED}>)
shatterbox_layer(app USES ui PRIVATE CLI11::CLI11 PkgConfig::sdl)
target_compile_options(shatterbox_app PRIVATE $<$<BOOL:${SHATTERBOX_SANITIZE}>:${SHATTERBOX_UNOPTIMISED}>)

set(SHATTERBOX_LAYERS ${layers} PARENT_SCOPE)  # For cmake/check_layers.cmake.

add_executable(shatterbox app/main.cpp)
target_link_libraries(shatterbox PRIVATE shatterbox_app)
