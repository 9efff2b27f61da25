#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/output.hpp"
#include "scene/sprite.hpp"

namespace shatterbox {

/// What a `throw` action throws.
constexpr std::string_view kBallSprite = "builtin:ball";

/// The NAMEs of the embedded files `folder`/NAME`extension`.
std::vector<std::string> builtin_names(std::string_view folder, std::string_view extension);

/// Whether it is "text:WORDS", and no file has that name.
bool names_text(const std::string& source);

/// From a picture or a video, "builtin:NAME" or "text:WORDS". Throws an Error that names the source
/// and the cause.
std::shared_ptr<const Sprite> load_sprite(const std::string& source,
                                          const PictureOptions& options = {});

/// Stands in for a text whose font cannot be loaded, or with a letter that no font has, with a
/// warning. A scene that is saved with it keeps its words and its font.
std::shared_ptr<const Sprite> text_in_own_font(const std::string& source,
                                               const PictureOptions& options,
                                               const std::string& failure);

/// Stands in for a picture that cannot be loaded. A scene that is saved with it names `source`
/// still.
std::shared_ptr<const Sprite> placeholder_for(const std::string& source,
                                              const PictureOptions& options, std::string failure);

/// Gives the bytes of the sprite's file, or nothing if those are no longer what it was loaded from.
std::optional<std::string> bytes_as_loaded(const Sprite& sprite);

/// For Extraction::jpeg.
std::shared_ptr<const std::string> kept_if_jpeg(std::string_view bytes);

/// Whether it has a file that a copy could stand in for. A video is too large for that.
bool can_be_copied(const Sprite& sprite);

/// False if its file has vanished or changed since it was loaded, or was a pipe.
bool matches_its_source(const Sprite& sprite);

/// A PNG of the sprite in `folder`, which is added to `output` unless it is there already.
std::filesystem::path copy_of(const Sprite& sprite, const std::filesystem::path& folder,
                              Output& output);

}  // namespace shatterbox
