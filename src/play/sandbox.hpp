#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "play/document.hpp"

namespace shatterbox {

/// A scene that is arranged and played at the same time. Undo takes back play and editing in the
/// order in which they were done, and a rewind takes back play alone.
class Sandbox : public Document {
public:
    /// `sliders` outrank the scene's settings.
    explicit Sandbox(Scene scene, const Settings& sliders = {}, Origin origin = {});

    [[nodiscard]] std::string hint() const override;
    [[nodiscard]] Slot slot() const override { return Slot::Sandbox; }
    [[nodiscard]] Scene scene() const override;

    void move_sliders(const Settings& changes) override;
    bool undo() override;
    bool redo() override;

    void advance() override;
    void reset() override;
    void replay() override;
    /// Goes back to the start of a tick that was played, and keeps all editing. It must then be
    /// advanced as a replay is.
    void rewind(int tick);

private:
    void show(const Revision& before) override;
    bool perform(const Edits& edits, bool continues) override;
    bool play(Action action) override;

    /// Undoes or redoes in the session, if its next action that way has the tag.
    bool take_detour(const Action& way, int tag);
    void leave_replay();
    /// Notes which scene the stage shows from this tick on.
    void note_staged();
    void finish_rewind();

    bool keeps_hint_;  ///< A built-in scene's hint is not about what the player makes of it.
    /// The scenes that the stage has shown, by the tick at which each came, for a rewind.
    std::map<int, std::shared_ptr<const Scene>> staged_;
    bool is_rewinding_ = false;
};

}  // namespace shatterbox
