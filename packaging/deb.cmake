# The Debian package, which scripts/package builds.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Shatterbox authors <maintainers@shatterbox.example>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "2D physics game that shatters any picture")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"Drop in a picture and click: it cracks from that point into shards that fall,
collide and can be shattered again. Tune it with sliders, then record a GIF or
a video, or export the shards to a game engine.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What dpkg-shlibdeps cannot see: OpenGL and Xlib are loaded at run time, and ffmpeg is run. Mesa's software
# renderer is what lets `record` work with no GPU.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ffmpeg, libegl1, libegl-mesa0, libgl1, libgl1-mesa-dri, libx11-6")
# SDL draws its message box with an X core font, or leaves it to zenity.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "hicolor-icon-theme, libdbus-1-3, xfonts-base | zenity")
