# What `cmake --install` installs on a system whose libraries the program uses.
include(GNUInstallDirs)
set(docs "${CMAKE_INSTALL_DATAROOTDIR}/doc/shatterbox")
set(icons "${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor")

# Libraries from outside the system's folders must still be found once it is installed.
set_target_properties(shatterbox PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS shatterbox)

install(FILES shatterbox.desktop DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/applications")
install(FILES icons/shatterbox.svg DESTINATION "${icons}/scalable/apps")
file(GLOB icon_files CONFIGURE_DEPENDS icons/*.png)
foreach(file IN LISTS icon_files)
    cmake_path(GET file STEM side)
    install(FILES "${file}" DESTINATION "${icons}/${side}x${side}/apps" RENAME shatterbox.png)
endforeach()

set(man_page "${CMAKE_CURRENT_BINARY_DIR}/shatterbox.6")
configure_file(shatterbox.6 "${man_page}" @ONLY)
file(ARCHIVE_CREATE OUTPUT "${man_page}.gz" PATHS "${man_page}"
    FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9)
install(FILES "${man_page}.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man6")

install(FILES ../LICENSE DESTINATION "${docs}" RENAME copyright)

include(licences.cmake)
include(deb.cmake)
