#include "ui/studio/sound_lane.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "ui/widgets/control_map.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

constexpr Rgba kWave{110, 200, 235, 255};

const char* remark_on(const Director& director, const ClipSound& sound) {
    if (!has_sound(director.spec().format)) {
        return "This format has no sound. MP4, WebM, MOV and WAV have.";
    }
    if (director.spec().mute) {
        return "The video will have no sound track.";
    }
    if (sound.peaks().empty()) {
        return sound.is_current(director) ? "" : "Making the sound...";
    }
    return std::ranges::max(sound.peaks()) == 0 ? "Nothing in this clip makes a sound." : "";
}

}  // namespace

void draw_sound_lane(const Director& director, const ClipSound& sound, const TimeAxis& axis,
                     const Bounds& lane) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const std::span<const float> peaks = sound.peaks();
    const bool is_kept = has_sound(director.shot());
    const float greatest = peaks.empty() ? 0 : std::ranges::max(peaks);
    const auto peak_at = [&](double x) {
        const double seconds = axis.frame_at(x) / director.schedule().fps();
        return static_cast<std::size_t>(std::max(0.0, seconds) * kSampleRate /
                                        ClipSound::kSamplesPerPeak);
    };
    for (int column = 0; column < lane.size().x; ++column) {
        const double x = lane.min.x + column;
        const std::size_t first = peak_at(x);
        if (first >= peaks.size()) {
            break;
        }
        const float peak = std::ranges::max(
            peaks.subspan(first, std::clamp(peak_at(x + 1), first + 1, peaks.size()) - first));
        // The power keeps a faint tail in sight beside the hit.
        const double reach = std::max(
            0.5, std::pow(peak / std::max(greatest, 1e-3F), 0.7) * (lane.size().y / 2 - 1));
        list.AddRectFilled(to_imgui(Vec2(x, lane.centre().y - reach)),
                           to_imgui(Vec2(x + 1, lane.centre().y + reach)),
                           to_imgui(with_alpha(kWave, is_kept ? 230 : 50)));
    }
    if (const char* remark = remark_on(director, sound); *remark != 0) {
        const Vec2 size = from_imgui(ImGui::CalcTextSize(remark));
        const Vec2 corner = glm::floor(lane.centre() - size / 2.0);
        const Bounds plate = Bounds{corner, corner + size}.grown(em(0.25F));
        list.AddRectFilled(to_imgui(plate.min), to_imgui(plate.max), to_imgui(kInk), em(0.25F));
        list.AddText(to_imgui(corner), to_imgui(kText), remark);
    }
    if (sound.is_current(director)) {
        name_area("Waveform", lane);
    }
}

}  // namespace shatterbox
