#pragma once

#include "formats/preferences_file.hpp"
#include "play/open_documents.hpp"
#include "ui/commands.hpp"
#include "ui/file_actions.hpp"
#include "ui/modes/mode.hpp"

namespace shatterbox {

/// The menus, and beside them the count of pieces.
class MenuBar {
public:
    MenuBar(Commands& commands, OpenDocuments& documents, FileActions& files,
            Preferences& preferences)
        : commands_(&commands),
          documents_(&documents),
          files_(&files),
          preferences_(&preferences) {}

    void draw(const ModeRules& rules);

private:
    void command_items(std::string_view menu);
    // What some menus have after their commands.
    void unsaved_items();
    void scene_items();
    void preset_items();
    void format_items();
    void look_items();
    void volume_item();

    Commands* commands_;
    OpenDocuments* documents_;
    FileActions* files_;
    Preferences* preferences_;
    ModeRules rules_;
    std::vector<std::filesystem::path>
        unsaved_;             ///< These were there when the File menu was opened.
    bool has_ffmpeg_ = true;  ///< When the Record menu was opened.
};

}  // namespace shatterbox
