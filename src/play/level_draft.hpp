#pragma once

#include "play/document.hpp"

namespace shatterbox {

/// A level that is being made in the editor. Time stands still in it, except during a test, which
/// is played in a session of its own.
class LevelDraft : public Document {
public:
    /// A scene with no goal gets a first one.
    LevelDraft(Scene scene, Origin origin);

    [[nodiscard]] const Level& level() const { return *arranged().level; }
    [[nodiscard]] bool is_testing() const { return session().referee().has_value(); }
    /// Throws Error if the level cannot be played yet.
    void start_test();
    /// A win that only waits for its verdict is first played to it.
    void end_test();

    [[nodiscard]] const Settings& sliders() const override { return test_sliders_; }
    [[nodiscard]] Scene scene() const override;
    [[nodiscard]] Scene unsaved_scene() const override;
    [[nodiscard]] bool belongs_in_my_levels() const override { return true; }

    void move_sliders(const Settings& changes) override;
    bool undo() override { return !is_testing() && Document::undo(); }
    bool redo() override { return !is_testing() && Document::redo(); }
    void reset() override;
    /// A test that wins, with no fewer stars than before, becomes the level's solution.
    void note_verdict() override;

private:
    void show(const Revision& /*before*/) override { show_draft(); }
    [[nodiscard]] Scene mended(Scene scene) const override;
    bool perform(const Edits& edits, bool continues) override;
    bool play(Action action) override { return is_testing() && Document::play(std::move(action)); }
    void show_draft();

    Settings test_sliders_;
    int solution_stars_ = 0;  ///< The stars of the solution, if a test gave it.
};

}  // namespace shatterbox
