#pragma once

#include "ui/file_actions.hpp"
#include "ui/studio/director.hpp"

namespace shatterbox {

/// The buttons that add a layer to a composition, and the list of its layers once it has several.
void draw_layer_rows(Director& director, FileActions& files);

/// Where a video begins, for a picture or a background that plays. It gives the new options once
/// the player has changed them.
std::optional<PictureOptions> playing_rows(const Sprite& picture, const char* start_label);

}  // namespace shatterbox
