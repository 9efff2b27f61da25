#pragma once

#include <string>

namespace shatterbox {

/// Shows the message and waits, if SHATTERBOX_ERROR_BOX is set. The desktop entry sets it, because
/// nobody reads standard error there; a script must never be left waiting for a click.
void show_error_box(std::string message);

}  // namespace shatterbox
