#pragma once

#include <functional>
#include <optional>

#include "record/batch.hpp"
#include "ui/file_actions.hpp"
#include "ui/studio/director.hpp"
#include "ui/takes.hpp"

namespace shatterbox {

/// The list, if any, for each of whose lines the studio's clip is exported.
class BatchChoice {
public:
    BatchChoice(Director& director, FileActions& files) : director_(&director), files_(&files) {}

    /// Whether the scene has a text for the lines to take the place of.
    [[nodiscard]] bool is_possible() const { return text_layer().has_value(); }
    /// Null with no list.
    [[nodiscard]] const Batch* batch() const { return is_possible() ? batch_.get() : nullptr; }

    /// Asks for the list. Once that is read, the clip shows its longest line at the height that all
    /// will have, and `then` is called.
    void choose(std::function<void()> then);
    void forget() { batch_.reset(); }
    /// Has a file made for each line, of the clip as it now is.
    void render(Takes& takes, const std::filesystem::path& pattern, bool replaces) const;

private:
    [[nodiscard]] std::optional<std::size_t> text_layer() const;
    /// The loader's thread makes it, and `use` gets it while the clip is still open.
    void make(const std::filesystem::path& list,
              std::function<void(std::shared_ptr<const Batch>)> use) const;

    Director* director_;
    FileActions* files_;
    std::shared_ptr<const Batch> batch_;
};

}  // namespace shatterbox
