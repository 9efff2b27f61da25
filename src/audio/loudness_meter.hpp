#pragma once

#include <cstdint>
#include <memory>

#include "audio/block.hpp"

namespace shatterbox {

/// Measures sound as EBU R 128 does. Only this names libebur128.
class LoudnessMeter {
public:
    /// LUFS. The standard leaves out what is fainter.
    static constexpr double kFaintest = -70;

    /// True peaks take most of its time.
    enum class Peaks : std::uint8_t { Ignored, True };

    explicit LoudnessMeter(Peaks peaks);
    LoudnessMeter(LoudnessMeter&&) noexcept;
    LoudnessMeter& operator=(LoudnessMeter&&) noexcept;
    LoudnessMeter(const LoudnessMeter&) = delete;
    LoudnessMeter& operator=(const LoudnessMeter&) = delete;
    ~LoudnessMeter();

    void add(const Block& block);
    /// Of the last block, between its samples too. The filter that finds it lags by a few samples.
    [[nodiscard]] float last_peak() const;
    /// LUFS, of all that was added. It is minus infinity for silence.
    [[nodiscard]] double loudness() const;

private:
    struct State;

    std::unique_ptr<State> state_;
    std::int64_t samples_ = 0;
};

}  // namespace shatterbox
