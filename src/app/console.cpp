#include "app/console.hpp"

#include <iostream>

#include "platform/error.hpp"

namespace shatterbox {

void print_result(std::string_view text) {
    if (!(std::cout << text << std::flush)) {
        throw Error("cannot write to standard output");
    }
}

void print_message(std::string_view message) {
    std::cerr << "shatterbox: " << message << '\n';
}

}  // namespace shatterbox
