#pragma once

#include <string>

#include "image/image.hpp"
#include "play/open_documents.hpp"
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

/// Names the pictures that placeholders stand for, if any, at the top of `area`. Returns false once
/// the user puts the card away.
bool draw_missing(const std::vector<std::shared_ptr<const Sprite>>& missing, Commands& commands,
                  const Bounds& area);

// These ask a question in the middle of the window, and return the answer once there is one.

/// Asks what Save should do about a file that has changed since it was opened.
std::optional<OpenDocuments::Choice> draw_conflict(const std::filesystem::path& file);

enum class UnkeptChoice : std::uint8_t { SaveAs, TryAgain, QuitAnyway, Cancel };
/// Asks what Quit should do about unsaved work that cannot be written.
std::optional<UnkeptChoice> draw_unkept(const std::string& cause);

}  // namespace shatterbox
