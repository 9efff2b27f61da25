#pragma once

#include <vector>

#include "record/clip_format.hpp"
#include "record/take.hpp"

namespace shatterbox {

/// Jolts the camera toward each hit of a build-up, where there is no room to shake. The view only
/// ever narrows, so a picture that fills the frame goes on filling it.
class HitPunch {
public:
    HitPunch(const Take& take, const ClipSpec& spec);

    [[nodiscard]] View applied_to(View view, double tick) const;

private:
    struct Hit {
        int tick = 0;
        Vec2 point{};
    };

    std::vector<Hit> hits_;
};

}  // namespace shatterbox
