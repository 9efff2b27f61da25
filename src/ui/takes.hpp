#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "formats/preferences_file.hpp"
#include "play/document.hpp"
#include "record/batch.hpp"
#include "record/recording.hpp"
#include "ui/commands.hpp"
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
    [[nodiscard]] bool has_failure() const { return !failed_.empty(); }
    void dismiss_failures() { failed_.clear(); }
    [[nodiscard]] double seconds() const { return maker_ ? maker_->cues().back().seconds : 0; }

    /// The last that was played, if any.
    [[nodiscard]] const std::optional<Take>& last() const { return last_; }

    std::filesystem::path
        export_folder;  ///< Of the studio's last export. The next clip's goes there too.

    /// Throws Error if the file could not be written.
    void toggle(Document& document);
    /// Makes a file of a level's attempt, up to its verdict.
    void record_attempt(Session& session);
    void render(Take take, const std::filesystem::path& out, bool replaces);
    /// A file for each of its lines. `pattern` has the mark for that.
    void render(const std::shared_ptr<const Batch>& batch, const std::filesystem::path& pattern,
                bool replaces);

    /// Once a frame: notes a cue, and renders for a few milliseconds. A take ends with its session.
    void update(const Document& document, double elapsed_seconds);
    /// A progress bar with a button to cancel, or what has failed and the ways on. It is `lift`
    /// points above its usual corner, and `edit` opens a take in the studio.
    void draw(float lift, Commands& commands, const std::function<void(Take)>& edit);

private:
    struct Job {
        Take take;
        std::filesystem::path out;
        bool replaces = false;
        std::shared_ptr<const Batch>
            batch{};  ///< If it is of one, its take is made only at its turn.
        std::size_t line = 0;
        std::unique_ptr<Recording> recording{};
        std::string cause{};  ///< Of its failure.
    };

    /// How the Record menu has takes filmed.
    [[nodiscard]] Shot shot() const;
    [[nodiscard]] ClipFormat chosen_format() const;
    [[nodiscard]] bool lacks_ffmpeg() const;
    void stop();
    void keep(Session& session, std::vector<Cue> cues);
    void work_on(Job& job);
    void announce(const Job& job);
    /// Takes the first job from the queue.
    Job finish_job();
    void draw_failure(Commands& commands, const std::function<void(Take)>& edit);

    const Viewer* viewer_;
    const Preferences* preferences_;
    Notices* notices_;
    std::optional<TakeMaker> maker_;
    std::shared_ptr<Session> session_;  ///< While a take is running.
    std::optional<Take> last_;
    std::deque<Job> queue_;
    std::deque<Job> failed_;
    int made_of_batch_ = 0;
};

}  // namespace shatterbox
