#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "ui/notices.hpp"

namespace shatterbox {

/// Lets the player pick a file by browsing or by typing.
class FileDialog {
public:
    enum class Purpose : std::uint8_t { Open, Save };
    using Accept = std::function<void(const std::filesystem::path&)>;

    /// `suggestion` is a folder, or a file in one. A name to save under gets ".json" if it has no
    /// extension.
    void show(std::string title, Purpose purpose, const std::filesystem::path& suggestion,
              Accept accept);

    [[nodiscard]] bool visible() const { return static_cast<bool>(accept_); }
    void close() { accept_ = nullptr; }

    /// What `accept` throws becomes a notice.
    void draw(Notices& notices);

private:
    struct Entry {
        bool is_file = false;
        std::string name;

        auto operator<=>(const Entry&) const = default;
    };

    void enter(const std::filesystem::path& folder);
    void submit(Notices& notices);
    bool draw_entries();

    std::string title_;
    Purpose purpose_ = Purpose::Open;
    Accept accept_;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    std::string name_;
    std::filesystem::path to_replace_;  ///< The player has been warned that it exists.
    bool wants_focus_ = false;
};

}  // namespace shatterbox
