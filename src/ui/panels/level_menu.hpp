#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "formats/scene_file.hpp"
#include "platform/background.hpp"
#include "play/open_documents.hpp"
#include "render/renderer.hpp"

namespace shatterbox {

/// A page of thumbnails for each chapter, one for the daily run, and one for the user's own levels.
class LevelMenu {
public:
    struct Choice {
        enum class Kind : std::uint8_t { Level, Sandbox, DailyRun, NewLevel, Remove };

        Kind kind = Kind::Level;
        std::string source{};
    };

    /// Opens at the page of the level with that id, or with none, of the first level not yet won.
    void open(const OpenDocuments& documents, const std::optional<std::string>& level_id);
    /// Reads the user's own levels again.
    void refresh(const OpenDocuments& documents);
    /// Makes one more thumbnail each time, so that it opens at once.
    std::optional<Choice> draw(const OpenDocuments& documents, float top);
    [[nodiscard]] bool complete() const { return is_complete_; }

private:
    struct Card {
        std::string title;
        std::string id{};
        std::shared_ptr<const Sprite> thumbnail{};  ///< Null if the level cannot be read.
    };

    using Load = std::function<Scene(const LoadOptions&)>;

    /// The level that is being loaded for its card. One from a file may take a while.
    struct Loading {
        std::string source;
        Cancellable<std::shared_ptr<const Session>> session;
    };

    [[nodiscard]] Card make_card(Loading& loaded);
    /// Gives null until the card has been made. `load` runs on another thread.
    const Card* card_of(const std::string& source, const Load& load);
    void draw_tabs(const Progress& progress);
    std::optional<Choice> draw_levels(const Progress& progress,
                                      const std::vector<std::string>& sources);
    std::optional<Choice> draw_daily_run(const BestScores& best);
    /// True if the player chose it.
    bool draw_card(const Progress& progress, const std::string& source, float width, bool is_next);

    std::size_t page_ = 0;
    std::vector<std::string> own_levels_;
    std::map<std::string, Card> cards_;  ///< By source.
    std::optional<Loading> loading_;
    bool is_complete_ = true;  ///< No card was wanting in the last frame.
    SpriteTextures thumbnails_;
    std::unique_ptr<Renderer> renderer_;  ///< While thumbnails are being made.
};

}  // namespace shatterbox
