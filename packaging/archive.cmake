# The Windows zip and the portable archive, which scripts/package builds. Each unpacks to one folder.
set(docs manual)
install(TARGETS shatterbox DESTINATION .)
install(FILES ../LICENSE DESTINATION licences RENAME shatterbox.txt)
install(DIRECTORY "${SHATTERBOX_PINNED}/prefix/licences" DESTINATION .)
# The font, and what the compiler links in of its own.
set(licence_files inter:/usr/share/doc/fonts-inter/copyright)

if(WIN32)
    set(CPACK_GENERATOR ZIP)
    set(CPACK_PACKAGE_FILE_NAME "shatterbox-${PROJECT_VERSION}-windows-x64")
    configure_file(windows/README.txt README.txt @ONLY NEWLINE_STYLE CRLF)
    list(APPEND licence_files mingw-w64:/usr/share/doc/mingw-w64-common/copyright
        gcc-runtime:/usr/share/doc/gcc-mingw-w64-base/copyright)
    install(TARGETS shatterbox_terminal DESTINATION .)
else()
    set(CPACK_GENERATOR TGZ)
    set(CPACK_PACKAGE_FILE_NAME "shatterbox-${PROJECT_VERSION}-linux-x64")
    configure_file(portable-README.txt README.txt @ONLY)
    list(APPEND licence_files
        "gcc-runtime:${SHATTERBOX_PINNED}/toolchain/share/licenses/libstdc++/RUNTIME.LIBRARY.EXCEPTION")
    install(FILES icons/256.png DESTINATION . RENAME shatterbox.png)
endif()
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/README.txt" DESTINATION .)
foreach(entry IN LISTS licence_files)
    string(REGEX MATCH "^([^:]+):(.+)" entry "${entry}")
    file(REAL_PATH "${CMAKE_MATCH_2}" file)
    install(FILES "${file}" DESTINATION "licences/${CMAKE_MATCH_1}" RENAME LICENSE.txt)
endforeach()
