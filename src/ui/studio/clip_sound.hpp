#pragma once

#include <fstream>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "audio/live_sound.hpp"
#include "platform/background.hpp"
#include "platform/output.hpp"
#include "ui/studio/director.hpp"

namespace shatterbox {

/// The sound of the studio's clip before its trim. It is made on another thread, just as for a
/// file.
class ClipSound {
public:
    /// So many samples have one figure in the waveform.
    static constexpr int kSamplesPerPeak = 256;

    /// Once a frame. Throws Error.
    void update(const Director& director);

    /// True once it is that of the clip as it now is.
    [[nodiscard]] bool is_current(const Director& director) const {
        return made_ && !is_owed_ && !making_ && revision_ == director.revision();
    }
    /// The greatest amplitudes, in order. It is empty while there is no sound that fits the clip.
    [[nodiscard]] std::span<const float> peaks() const;
    /// From the playhead on, if there is a sound that fits. Throws Error.
    [[nodiscard]] std::optional<Excerpt> excerpt(const Director& director, double speed);

private:
    struct Made {
        Made();

        ScratchFolder scratch;
        std::ifstream file;
        std::int64_t length = 0;  ///< Samples.
        std::vector<float> peaks;
    };

    /// Null if it was stopped.
    static std::unique_ptr<Made> make(const Take& take, const ClipSpec& spec,
                                      const Schedule& schedule, const std::stop_token& stop);

    std::unique_ptr<Made> made_;
    std::optional<Cancellable<std::unique_ptr<Made>>> making_;
    Scene scene_;           ///< As it was at the last change.
    int revision_ = -1;     ///< Of that.
    bool is_owed_ = false;  ///< The making has yet to begin.
};

}  // namespace shatterbox
