#pragma once

#include "play/open_documents.hpp"
#include "ui/commands.hpp"
#include "ui/tools/toolbox.hpp"

namespace shatterbox {

/// A level is played for its own sake, or as the test of a draft.
enum class Trial : std::uint8_t { Level, Test };

/// Whether the player has failed often enough to be offered the clue, and has taken it.
enum class Clue : std::uint8_t { Withheld, Offered, Shown };

/// In place of the sandbox's panel: the level's hint, tools, sliders and stars. Returns its right
/// edge.
float draw_level_panel(const Referee& referee, Trial trial, const OpenDocuments& documents,
                       ToolContext& context, Toolbox& tools, Commands& commands, Clue& clue);

/// While the attempt is open and is the player's, and the tool has a use left.
bool has_a_use(const ToolKind& tool, const Document& document);

}  // namespace shatterbox
