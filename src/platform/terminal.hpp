#pragma once

namespace shatterbox {

bool error_output_is_terminal();

/// While it lives, what is written to standard error is dropped.
class MutedErrorOutput {
public:
    MutedErrorOutput();
    MutedErrorOutput(const MutedErrorOutput&) = delete;
    MutedErrorOutput(MutedErrorOutput&&) = delete;
    MutedErrorOutput& operator=(const MutedErrorOutput&) = delete;
    MutedErrorOutput& operator=(MutedErrorOutput&&) = delete;
    ~MutedErrorOutput();

private:
    int original_;
};

}  // namespace shatterbox
