#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "formats/preferences_file.hpp"
#include "play/document.hpp"
#include "record/recording.hpp"
#include "ui/viewer.hpp"
#include "ui/widgets/notices.hpp"

namespace shatterbox {

/// The take that is running, and those that are being turned into files.
class Takes {
public:
    Takes(const Viewer& viewer, const Preferences& preferences, Notices& notices)
        : viewer_(&viewer), preferences_(&preferences), notices_(&notices) {}

    [[nodiscard]] bool running() const { return maker_.has_value(); }
    [[nodiscard]] bool rendering() const { return !queue_.empty(); }
    [[nodiscard]] double seconds() const { return maker_ ? maker_->cues().back().seconds : 0; }

    // These throw Error if the file could not be written.
    void toggle(Document& document);
    /// Makes a file of a level's attempt, up to its verdict.
    void record_attempt(const Session& session);

    /// Once a frame: notes a cue, and renders for a few milliseconds. A take ends with its session.
    void update(const Document& document, double elapsed_seconds);

    /// A progress bar with a button to cancel, `lift` points above its usual corner.
    void draw(float lift);

private:
    [[nodiscard]] ClipSpec clip_spec() const;
    void stop();
    void render(Take take);

    const Viewer* viewer_;
    const Preferences* preferences_;
    Notices* notices_;
    std::optional<TakeMaker> maker_;
    std::shared_ptr<const Session> session_;  ///< While a take is running.
    std::deque<std::unique_ptr<Recording>> queue_;
};

}  // namespace shatterbox
