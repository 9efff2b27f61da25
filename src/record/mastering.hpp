#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "audio/limiter.hpp"
#include "audio/loudness_meter.hpp"
#include "record/block_file.hpp"
#include "record/wav_file.hpp"
#include "scene/settings.hpp"

namespace shatterbox {

/// Brings a sound to a loudness under a ceiling, and writes it as a WAV file. Limiting its peaks
/// takes some loudness away, so it tries one gain after another. Each call may throw Error.
class Mastering {
public:
    struct Aim {
        double loudness = 0;      ///< LUFS.
        double ceiling = 0;       ///< Decibels of true peak.
        std::int64_t length = 0;  ///< Samples.
    };

    /// It keeps a file of its own beside `out`.
    Mastering(const Aim& aim, const std::filesystem::path& out);

    /// All of the sound is added before any work.
    void add(const Block& block);
    /// Does one block. True once the file is made.
    bool work();

    /// Once it is done: how it falls short of the aim, if it does.
    [[nodiscard]] std::optional<std::string> shortfall() const;

private:
    struct Trial {
        Limiter limiter;
        LoudnessMeter meter;
        WavWriter writer;
        std::int64_t next = 0;
    };
    /// The loudness that a gain gave, both in decibels.
    struct Outcome {
        double gain = 0;
        double loudness = 0;
    };

    void begin_trial(double gain);
    /// True if no better gain is to be had.
    bool judge(double loudness);

    Aim aim_;
    std::filesystem::path out_;
    BlockFile input_;
    LoudnessMeter input_meter_{LoudnessMeter::Peaks::True};
    std::optional<Trial> trial_;
    int trials_ = 0;
    double gain_ = 0;
    Range gains_{};  ///< Those that are worth trying.
    Outcome last_{};
};

}  // namespace shatterbox
