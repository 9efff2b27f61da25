#pragma once

#include <string>

#include "image/image.hpp"
#include "play/desk.hpp"
#include "ui/commands.hpp"

namespace shatterbox {

/// One line at the bottom of the window, centred on `middle`, above anything that reaches `above`.
void draw_hint(const std::string& hint, Rgba colour, double middle, double above);

/// Outlines what a take will hold, and dims the rest of `area`.
void draw_guide(const Bounds& guide, const Bounds& area);
/// How far a replay has got, and the ways out of it. Returns its top edge.
float draw_replay_bar(const Document& document, bool skipping, Commands& commands, double middle);

/// Offers back what an earlier run left unsaved, at the top of `area`.
void draw_offer(const UnsavedFolder::Entry& offer, Commands& commands, const Bounds& area);

}  // namespace shatterbox
