#pragma once

#include <optional>

#include "play/studio_clip.hpp"
#include "record/film.hpp"
#include "record/schedule.hpp"

namespace shatterbox {

/// What a drag in the frame changes.
enum class FrameTool : std::uint8_t { Strike, Move, Push, Lamp, Camera };

/// The studio's scene as it is being watched: its film, its schedule and the playhead. Panels
/// change the scene through this.
class Director {
public:
    explicit Director(std::shared_ptr<StudioClip> clip);

    [[nodiscard]] const StudioClip& document() const { return *clip_; }
    [[nodiscard]] const Take& take() const { return take_; }
    [[nodiscard]] const Scene& scene() const { return take_.scene; }
    [[nodiscard]] const Shot& shot() const { return take_.scene.shot; }
    [[nodiscard]] const ClipSpec& spec() const { return spec_; }
    [[nodiscard]] const Schedule& schedule() const { return schedule_; }
    [[nodiscard]] const Film& film() const { return film_; }
    /// It differs for each state of the scene.
    [[nodiscard]] int revision() const { return revision_; }
    [[nodiscard]] bool has_composition() const { return has_composition_; }
    /// The selected one among the objects, of which there must be one.
    [[nodiscard]] std::size_t layer() const {
        return std::min(layer_, std::max<std::size_t>(1, scene().objects.size()) - 1);
    }
    void select_layer(std::size_t index) { layer_ = index; }
    /// A picture that crumbles takes no push.
    [[nodiscard]] bool offers(FrameTool wanted) const {
        if (wanted == FrameTool::Move) {
            return has_composition_;
        }
        return wanted != FrameTool::Push || !has_composition_ || *shot().effect == Effect::Shatter;
    }
    /// False while an automatic length or speed is still being worked out.
    [[nodiscard]] bool is_timed() const {
        return !Schedule::needs_end(take_) || (film_.ending() && !film_is_stale_);
    }

    /// Changes that are made during one press of the mouse are undone together.
    void revise(Scene scene);
    void change(const Preset& changes);

    /// Of the clip before its trim.
    [[nodiscard]] int frame() const {
        return std::min(static_cast<int>(playhead_), schedule_.length() - 1);
    }
    /// The same, with the share of that frame that has gone by.
    [[nodiscard]] double playhead() const { return playhead_; }
    /// Of the forward clip, at the playhead.
    [[nodiscard]] double seconds() const { return seconds_of(frame()); }
    void seek(int frame) { playhead_ = std::clamp(frame, 0, schedule_.length() - 1); }
    /// The frame that first shows those seconds of the forward clip.
    [[nodiscard]] double frame_of(double seconds) const { return schedule_.frame_at(seconds); }
    [[nodiscard]] double seconds_of(double frame) const { return schedule_.seconds_at(frame); }
    /// Null until the film has it.
    [[nodiscard]] const TickSnapshot* snapshot_of(int frame) const;

    /// Once a frame: follows the document, and loops on by `seconds`. True if it could.
    bool update(double seconds);
    std::vector<std::string> take_warnings() { return film_.take_warnings(); }

    std::size_t strike = 0;            ///< The selected one, among the actions.
    bool shows_strikes = false;        ///< The panel asks the monitor to mark them in this frame.
    bool shows_sound_options = false;  ///< The timeline asks the panel to bring them into view.
    /// A text is being added. Its field gets the keyboard within so many frames of its coming.
    int frames_to_words = 0;
    bool awaits_video = false;  ///< The monitor has yet to get a frame for the playhead.
    FrameTool tool = FrameTool::Strike;

private:
    [[nodiscard]] Moment moment_of(int frame) const;
    void follow_document();
    void follow_end();

    std::shared_ptr<StudioClip> clip_;
    std::shared_ptr<const Scene> followed_;  ///< The scene that the take was made from.
    Take take_;
    ClipSpec spec_ = spec_of(take_);
    Ending ending_{2 * kTicksPerSecond};  ///< A guess, until the film knows.
    Schedule schedule_{take_, spec_, ending_};
    Film film_;
    std::size_t layer_ = 0;
    int revision_ = 0;
    bool plays_as_filmed_ = false;  ///< The scene differs from the film's only in its shot.
    bool film_is_stale_ = true;
    bool film_has_shown_ = true;  ///< Until then, a drag would keep it from ever showing anything.
    bool has_composition_ = false;
    bool in_gesture_ = false;
    double playhead_ = 0;  ///< In frames.
};

}  // namespace shatterbox
