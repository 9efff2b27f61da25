#include "app/error_box.hpp"

#include <SDL.h>

#include "platform/terminal.hpp"

namespace shatterbox {

void show_error_box(std::string message) {
    if (!errors_need_a_box()) {
        return;
    }
    constexpr std::size_t kLineLength = 60;  // On X11, SDL does not wrap the text.
    for (std::size_t space = message.find(' ', kLineLength); space != std::string::npos;
         space = message.find(' ', space + kLineLength)) {
        message[space] = '\n';
    }
    SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Shatterbox", message.c_str(), nullptr);
}

}  // namespace shatterbox
