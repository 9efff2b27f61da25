#pragma once

#include <filesystem>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "formats/line_list.hpp"
#include "record/take.hpp"

namespace shatterbox {

/// A line of the list goes in place of this, in a text and in the output's name.
constexpr std::string_view kLineMark = "{}";

bool has_line_mark(const SceneObject& object);

/// The text at `index` of a composition gets the mark in place of its words, unless it has one.
Scene with_line_mark(Scene scene, std::size_t index);

/// A clip for each line of a list, all with letters of one height.
class Batch {
public:
    enum class Height : std::uint8_t {
        ItsOwn,        ///< The letters have the height that the take gives them.
        AtMostItsOwn,  ///< They are smaller if the longest line needs that.
    };

    /// A text of the take has the mark. Throws Error if the list cannot be read.
    Batch(Take take, std::filesystem::path list, Height height, const std::stop_token& stop = {});

    [[nodiscard]] std::size_t size() const { return lines_.size(); }
    [[nodiscard]] const std::filesystem::path& list() const { return list_; }
    [[nodiscard]] const Take& pattern() const { return take_; }
    /// The line that has the least room, or none if no line was fitted.
    [[nodiscard]] std::optional<std::size_t> longest() const { return longest_; }
    /// Throws an Error that names the line, if that cannot be drawn.
    [[nodiscard]] Take take(std::size_t index) const;
    /// `pattern` has the mark. No two lines have one name.
    [[nodiscard]] std::vector<std::filesystem::path> outputs(
        const std::filesystem::path& pattern) const;

private:
    [[nodiscard]] Scene scene_for(const ListedLine& line) const;
    void fit_letters(std::size_t text, const std::stop_token& stop);

    Take take_;
    std::filesystem::path list_;
    std::vector<ListedLine> lines_;
    std::optional<std::size_t> longest_;
};

}  // namespace shatterbox
