#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "formats/preferences_file.hpp"
#include "play/open_documents.hpp"
#include "play/selection.hpp"
#include "render/sprite_textures.hpp"

namespace shatterbox {

/// Metres from the origin. Tools stay within it, so that a saved action is within the limits of a
/// scene.
constexpr double kWorldReach = 1500;

/// What a mode lets tools do.
struct ToolRules {
    Bounds reach{Vec2(-kWorldReach), Vec2(kWorldReach)};
    bool plain = false;  ///< They have no options, and pointing selects nothing.
    bool time_runs = true;
};

/// What tools and sliders see of the document, and their only way of changing it.
class ToolContext {
public:
    ToolContext(OpenDocuments& documents, const Preferences& preferences,
                SpriteTextures& thumbnails)
        : documents_(&documents), preferences_(&preferences), thumbnails_(&thumbnails) {}

    [[nodiscard]] const Document& document() const { return documents_->document(); }
    [[nodiscard]] const Stage& stage() const { return document().stage(); }
    [[nodiscard]] const Preferences& preferences() const { return *preferences_; }
    [[nodiscard]] unsigned thumbnail(const std::shared_ptr<const Sprite>& sprite) const {
        return thumbnails_->texture_of(sprite);
    }

    bool act(Action action);
    void switch_branch();
    void move_sliders(const Settings& changes) { documents_->document().move_sliders(changes); }
    void resize_room(Vec2 arena) { documents_->resize_room(arena); }
    /// In the editor: the scene with its level, and a change to either.
    [[nodiscard]] const Scene& draft() const { return document().arranged(); }
    void revise(Scene scene, bool continues) {
        documents_->document().revise(std::move(scene), continues);
    }
    void revise(Level level, bool continues);

    // These work on what is picked.
    void move_picked(const Clipping& start, Vec2 offset, bool continues) {
        move(documents_->document(), start, picked, offset, continues);
    }
    void erase_picked() { erase(documents_->document(), std::exchange(picked, {})); }
    /// Picks the copies.
    void paste(const Clipping& clipping, Vec2 offset);

    /// The object that the panel describes: the selected one, or else the first.
    [[nodiscard]] std::optional<int> selection() const;
    void select(std::string name) { selected_ = std::move(name); }
    /// The object that the piece is of. Gives its name.
    const std::string& select(const Hit& hit);
    void select_newest() { select(stage().objects().back().definition().name); }

    ToolRules rules;
    Selection picked;                          ///< By the tool in hand, for the Edit menu.
    int material = material_named("ceramic");  ///< For new pictures and the material tool.

private:
    OpenDocuments* documents_;
    const Preferences* preferences_;
    SpriteTextures* thumbnails_;
    std::string selected_;
};

}  // namespace shatterbox
