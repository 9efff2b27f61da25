#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "record/footage_sound.hpp"
#include "record/mastering.hpp"
#include "record/sound_player.hpp"

namespace shatterbox {

/// Turns a take into a WAV file, a little at a time. It hears the take, cuts and turns what it has
/// heard as the clip's frames are, and masters that. It needs no OpenGL. Each call may throw Error.
class Soundtrack {
public:
    /// `part` is in seconds of the clip before its trim. It keeps files of its own beside `out`.
    Soundtrack(const Take& take, const ClipSpec& spec, const Schedule& schedule, Range part,
               const std::filesystem::path& out);

    /// Does up to one tick, or a few blocks. True once the file is made.
    bool work();
    /// From 0 to 1.
    [[nodiscard]] double progress() const;

    [[nodiscard]] std::int64_t length() const { return length_; }  ///< Samples.
    [[nodiscard]] std::optional<std::string> shortfall() const { return mastering_.shortfall(); }
    std::vector<std::string> take_warnings() { return player_.take_warnings(); }

private:
    /// The blocks that run backward. The source of the last of them is block 0.
    struct Backward {
        std::int64_t first = 0;
        std::int64_t end = 0;
        bool lasts = false;  ///< Nothing runs forward after them.
    };

    static Backward backward_of(const Shot& shot, const Schedule& schedule);
    [[nodiscard]] bool runs_backward(std::int64_t block) const {
        return block >= backward_.first && (block < backward_.end || backward_.lasts);
    }
    [[nodiscard]] std::int64_t source_of(std::int64_t block) const {
        return runs_backward(block) ? backward_.end - 1 - block
                                    : block - (backward_.lasts ? 0 : backward_.end);
    }
    void hear(Block block);
    void cut_block();

    // All but the length count blocks.
    std::int64_t length_;
    std::int64_t first_;
    std::int64_t count_;
    Backward backward_;
    std::int64_t to_hear_ = 0;
    std::int64_t cut_ = 0;

    SoundPlayer player_;
    bool is_reversed_;  ///< The videos still go forward then.
    FootageSound footage_;
    BlockFile heard_;
    Reverb room_;  ///< What runs backward would otherwise end dead at its loudest.
    Mastering mastering_;
};

}  // namespace shatterbox
