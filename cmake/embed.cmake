# Writes OUTPUT, a C++ source that defines embedded_files() with the bytes of FILES under NAMES.
set(entries "")
foreach(name file IN ZIP_LISTS NAMES FILES)
    file(READ "${file}" hex HEX)
    string(LENGTH "${hex}" digits)
    math(EXPR size "${digits} / 2")
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    string(APPEND entries "    {\"${name}\", {\"${escaped}\", ${size}}},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"platform/embedded.hpp\"
namespace shatterbox {
constexpr EmbeddedFile kFiles[] = {
${entries}};
std::span<const EmbeddedFile> embedded_files() { return kFiles; }
}
")
