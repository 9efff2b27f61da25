#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "platform/desktop_dialog.hpp"
#include "ui/widgets/notices.hpp"

namespace shatterbox {

/// Lets the player pick a file in the desktop's dialog, or else in ours by browsing or by typing.
class FileDialog {
public:
    enum class Purpose : std::uint8_t { Open, Save };
    using Accept = std::function<void(const std::filesystem::path&)>;

    static bool desktops_is_wanted();
    explicit FileDialog(bool uses_desktop = false) : uses_desktop_(uses_desktop) {}

    /// `suggestion` is a folder, or a file in one. A name to save under gets `extension` if it
    /// lacks that, so that no picture is ever written over.
    void show(std::string title, Purpose purpose, const std::filesystem::path& suggestion,
              Accept accept, std::string extension = ".json");
    /// To open a file that is no picture or scene. It lists those with the `extensions`.
    void show_files(std::string title, const std::filesystem::path& folder,
                    std::vector<std::string> extensions, Accept accept);
    [[nodiscard]] bool visible() const { return static_cast<bool>(accept_); }
    /// Whether the keyboard is on its way to the dialog, or back from it.
    [[nodiscard]] bool moving_focus() const;
    [[nodiscard]] bool waits_for_desktop() const { return static_cast<bool>(desktop_); }
    /// For Enter, wherever the focus is. It acts in the next frame, after the text before it.
    void confirm() { confirmed_ = !desktop_; }
    void close();

    /// What `accept` throws becomes a notice.
    void draw(Notices& notices);

private:
    struct Entry {
        bool is_file = false;
        std::string name;

        auto operator<=>(const Entry&) const = default;
    };

    void begin(std::string title, Purpose purpose, const std::filesystem::path& suggestion,
               Accept accept);
    void follow_desktop(Notices& notices);
    void draw_wait();
    void draw_own(Notices& notices, bool wants_focus);
    void enter(const std::filesystem::path& folder);
    void renew_field();
    [[nodiscard]] std::filesystem::path chosen_path() const;
    void submit(Notices& notices);
    bool draw_entries();

    bool uses_desktop_;
    DesktopDialog desktop_;  ///< While that one is open.
    std::string title_;
    Purpose purpose_ = Purpose::Open;
    std::string extension_;
    std::vector<std::string> listed_;  ///< The extensions of the files that it offers.
    Accept accept_;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    std::string name_;
    std::string picked_folder_;         ///< Clicked once, and not yet entered.
    std::string problem_;               ///< Why the last name would not do as it was.
    std::filesystem::path to_replace_;  ///< The player has been warned that it exists.
    int field_ = 0;
    int frames_to_focus_ = 0;
    bool confirmed_ = false;
};

}  // namespace shatterbox
