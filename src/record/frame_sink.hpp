#pragma once

#include "image/image.hpp"

namespace shatterbox {

/// Takes a clip's frames in order. No call waits long, so a window can drive it between frames.
/// Nothing at the output's path changes until `finish` returns true.
class FrameSink {
public:
    FrameSink() = default;
    FrameSink(const FrameSink&) = delete;
    FrameSink(FrameSink&&) = delete;
    FrameSink& operator=(const FrameSink&) = delete;
    FrameSink& operator=(FrameSink&&) = delete;
    virtual ~FrameSink() = default;

    /// Works on the last frame. True once it can take another.
    virtual bool ready() { return true; }
    virtual void add(Image frame) = 0;

    /// True once all is written.
    virtual bool finish() = 0;
};

}  // namespace shatterbox
