#pragma once

#include <memory>
#include <string>

#include "play/document.hpp"

namespace shatterbox {

/// A level that is being played. It cannot be edited, and its sliders belong to the attempt, so
/// they are neither undone nor saved.
class Attempt : public Document {
public:
    /// The scene has a level. `sliders` outrank its settings.
    explicit Attempt(Scene scene, const Settings& sliders = {}, Origin origin = {});

    [[nodiscard]] const Level& level() const { return *arranged().level; }
    [[nodiscard]] const Settings& sliders() const override { return sliders_; }
    /// Stars count only if nothing has changed what the level fixes.
    [[nodiscard]] bool earns_stars() const override;
    [[nodiscard]] std::string title() const override;
    /// The level, with the first win as its solution if it had none.
    [[nodiscard]] Scene scene() const override;
    [[nodiscard]] bool belongs_in_my_levels() const override { return origin().is_read_only; }
    [[nodiscard]] Origin origin_in_editor() const override;

    void move_sliders(const Settings& changes) override;
    bool undo() override { return false; }
    bool redo() override { return false; }
    /// Starts the next attempt, with the sliders as they were left.
    void reset() override;

private:
    void show(const Revision& /*before*/) override { reset(); }
    [[nodiscard]] std::shared_ptr<const Level> solved_level() const;

    Settings sliders_;
    bool earns_stars_;
    std::shared_ptr<const Level> solved_;  ///< It is null until an earlier attempt has won.
};

}  // namespace shatterbox
