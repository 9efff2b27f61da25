#pragma once

#include <deque>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace shatterbox {

/// The UI's font, and those of the system's that the texts shown so far have needed.
class FontSet {
public:
    struct Face {
        std::string_view file;  ///< Empty for ImGui's own.
        int index = 0;          ///< In a collection.
        std::u32string letters{};
    };

    explicit FontSet(std::string_view own_file);

    /// The first is our own.
    [[nodiscard]] const std::vector<Face>& faces() const { return faces_; }

    void note(std::string_view text);
    /// Whether a letter has been noted since the last `find_letters`.
    [[nodiscard]] bool lacks_letters() const { return !wanted_.empty(); }
    /// Gives each of those to a face, if any has it.
    void find_letters();

private:
    void find_system_face(char32_t letter);

    std::deque<std::string> system_files_;
    std::vector<Face> faces_;
    std::set<char32_t> seen_;
    std::u32string wanted_;
};

/// Tells the FontSet of the current ImGui context, which has the letters from the next frame on.
/// For every text that is not our own.
void note_letters(std::string_view text);

}  // namespace shatterbox
