#pragma once

#include "play/session.hpp"

namespace shatterbox {

/// Makes a session that shows the scene `from` show the scene `to`, and leaves its play alone. What
/// differs between the two is placed anew, whole, together with all that is joined to it. The
/// actions that do this go into the session's log, and add no undo point.
void restage(Session& session, const Scene& from, const Scene& to);

}  // namespace shatterbox
