// Converts a picture to PNG as a build with no optional library does: FILE OUT.

#include <iostream>

#include "image/codec.hpp"
#include "platform/files.hpp"
#include "platform/output.hpp"

int main(int count, char** arguments) try {
    using namespace shatterbox;
    if (count != 3) {
        return 2;
    }
    const Picture picture = decode_picture(peek_file(arguments[1], 1 << 20), arguments[1]);
    write_file(arguments[2], encode_png(picture.image));
    for (const std::string& warning : picture.warnings) {
        std::cerr << warning << '\n';
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
