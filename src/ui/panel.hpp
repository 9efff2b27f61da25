#pragma once

#include "play/pacer.hpp"
#include "play/session.hpp"
#include "ui/overlays.hpp"

namespace shatterbox {

struct PanelState {
    bool visible = true;
    bool preview = true;
    OverlayChoice overlays;
    /// The object last under the cursor. The panel shows the values that hold for it.
    std::size_t object = 0;
    double frame_ms = 0;
};

void draw_panel(PanelState& state, Session& session, Pacer& pacer);

}  // namespace shatterbox
