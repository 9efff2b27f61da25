# Writes OUTPUT, a C++ source that defines build_id() from VERSION, TOOLCHAIN and the text of FILES.
set(digests "${TOOLCHAIN}")
foreach(file IN LISTS FILES)
    file(SHA1 "${file}" digest)
    string(APPEND digests "${digest}")
endforeach()
string(SHA1 digest "${digests}")
string(SUBSTRING "${digest}" 0 10 digest)
file(WRITE "${OUTPUT}" "#include \"platform/build.hpp\"
std::string_view shatterbox::build_id() { return \"${VERSION}+${digest}\"; }
")
