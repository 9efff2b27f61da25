#pragma once

#include <memory>
#include <string>

#include "play/attempt.hpp"
#include "play/sandbox.hpp"

// A file that was saved as a replay plays when it is opened. Save never writes over it.

namespace shatterbox {

/// The replay of a game in the sandbox. The player can play on in it, and build on it.
class SandboxReplay : public Sandbox {
public:
    SandboxReplay(Scene replay, const Settings& sliders, Origin origin);

    [[nodiscard]] std::string title() const override;
    [[nodiscard]] Scene scene() const override { return playback().game().as_replay(); }
    [[nodiscard]] int ticks_to_scene() const override { return ticks_to_end(); }
    [[nodiscard]] std::shared_ptr<Document> kept_as_scene() override;
    [[nodiscard]] bool can_start_again() const override { return !has_unsaved_work(); }
};

/// The replay of an attempt at a level.
class AttemptReplay : public Attempt {
public:
    AttemptReplay(Scene replay, const Settings& sliders, Origin origin);

    [[nodiscard]] std::string title() const override { return origin().name + " (replay)"; }
    [[nodiscard]] Scene scene() const override { return playback().game().as_replay(); }
    [[nodiscard]] bool belongs_in_my_levels() const override { return false; }
    [[nodiscard]] std::shared_ptr<Document> kept_as_scene() override;
    [[nodiscard]] bool can_start_again() const override { return false; }
};

}  // namespace shatterbox
