#pragma once

union SDL_Event;

namespace shatterbox {

/// Lets shortcuts that are named by the keys of the US layout work on any other.
class Keyboard {
public:
    /// Makes a key the one that a shortcut would mean by it. A Latin letter goes by what is printed
    /// on it, and a letter of another script by its place. So do the digits, for which some layouts
    /// need Shift. False for an event to drop: X11 also types the letter of a Russian Ctrl+S.
    bool read(SDL_Event& event);

private:
    bool is_shortcut_ = false;  ///< The last key that was pressed.
};

}  // namespace shatterbox
