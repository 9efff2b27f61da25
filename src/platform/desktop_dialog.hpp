#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace shatterbox {

struct FileQuestion {
    std::string title;
    bool saves = false;
    std::filesystem::path folder;
    std::string name;                     ///< A suggestion, if any.
    std::vector<std::string> extensions;  ///< Of the files to list, each with its dot.

    [[nodiscard]] std::string kind_of_file() const {
        return saves ? "*" + extensions.front() : "What Shatterbox opens";
    }
};

struct FileAnswer {
    enum class Kind : std::uint8_t { NotYet, Chosen, Cancelled, NoDialog };

    Kind kind = Kind::NotYet;
    std::filesystem::path file{};  ///< If it is to be replaced, the user has agreed.
};

/// Call it until it has an answer. Destroying it closes the dialog.
using DesktopDialog = std::function<FileAnswer()>;

/// The desktop's own. On Windows its first call returns only with the answer.
DesktopDialog open_desktop_dialog(const FileQuestion& question);

}  // namespace shatterbox
