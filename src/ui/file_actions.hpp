#pragma once

#include <filesystem>
#include <string>

#include "formats/preferences_file.hpp"
#include "play/open_documents.hpp"
#include "ui/fast_forward.hpp"
#include "ui/loader.hpp"
#include "ui/panels/crop_dialog.hpp"
#include "ui/tools/tool_context.hpp"
#include "ui/widgets/file_dialog.hpp"

namespace shatterbox {

class Mode;

/// Opening, saving and exporting, with their dialog and their loader. Each may throw Error.
class FileActions {
public:
    FileActions(OpenDocuments& documents, ToolContext& context, FastForward& fast_forward,
                Preferences& preferences, Notices& notices, std::function<Mode&()> mode)
        : documents_(&documents),
          context_(&context),
          fast_forward_(&fast_forward),
          preferences_(&preferences),
          notices_(&notices),
          mode_(std::move(mode)) {}

    /// Adds a picture near `point`, or switches to a scene, once it has loaded.
    void open(const std::string& file, Vec2 point = {});
    void choose_and_open() { choose_and_open(folder_to_open()); }
    void choose_and_open(const std::filesystem::path& folder);
    /// Asks for the file of the first missing picture, and puts it in place of its placeholder.
    void find_picture();
    /// Opens what a text names or is. False if that is nothing.
    bool open_text(std::string_view text, Vec2 point);
    /// Opens the clipboard's picture, or what its text names. Failing both, it calls `otherwise`.
    void paste(Vec2 point, std::function<void()> otherwise);
    /// For the studio: once the picture has loaded, its scene becomes what `use` makes of the two.
    using UsePicture = std::function<Scene(Scene, std::shared_ptr<const Sprite>)>;
    /// With no options, an animation plays.
    void load_picture(const std::string& file, UsePicture use,
                      const std::optional<PictureOptions>& options = std::nullopt);
    /// As the loader's `add`, but what is left to do is dropped if another document is shown by
    /// then.
    void load_for_document(std::string name, Loader::Load load);
    /// Gives the scene to the document. If it replaces a whole scene, the old one's work is kept.
    void change_scene(Scene scene);
    void choose_picture(const std::string& title, UsePicture use);
    void choose_file(std::string title, std::vector<std::string> extensions,
                     FileDialog::Accept accept);
    /// One of the user's own.
    void use_preset(const std::filesystem::path& file);
    /// One of the unsaved scenes.
    void restore(const std::filesystem::path& kept);
    /// Takes the flat background from an object, or gives it back, once that is worked out.
    void cut_out(const std::string& object, bool wanted);
    /// Of the selected object, or of the studio's picture.
    [[nodiscard]] bool can_crop() const;
    void crop();

    void save();
    void save_as();
    void save_replay();
    void share_level();
    void save_preset_as();
    void export_shards();
    void save_screenshot(const Image& image);

    [[nodiscard]] bool has_dialog() const { return dialog.visible() || crop_dialog.visible(); }
    void close_dialogs();

    FileDialog dialog{FileDialog::desktops_is_wanted()};
    CropDialog crop_dialog;
    Loader loader;

private:
    [[nodiscard]] std::filesystem::path folder_to_open() const;
    [[nodiscard]] PictureOptions usual_options() const;
    void save_to(const std::filesystem::path& file);
    /// For the loader's thread: gives a pasted picture its file.
    Loader::Finish keep_to_open(std::string_view bytes, Vec2 point);
    void note_loaded(const Sprite& sprite);

    OpenDocuments* documents_;
    ToolContext* context_;
    FastForward* fast_forward_;
    Preferences* preferences_;
    Notices* notices_;
    std::function<Mode&()> mode_;  ///< Gives the mode of the moment, which a load may outlast.
};

std::filesystem::path preset_folder();

/// Puts a picture in place of that layer, or else of the studio's picture.
FileActions::UsePicture replacing_layer(std::size_t index);

}  // namespace shatterbox
