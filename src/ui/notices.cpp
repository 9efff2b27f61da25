#include "ui/notices.hpp"

#include <utility>

#include "ui/theme.hpp"
#include "ui/widgets.hpp"

namespace shatterbox {
namespace {

constexpr double kSecondsShown = 10;
constexpr std::size_t kMostShown = 5;
/// Time spent idle before a notice came must not count against it.
constexpr float kLongestFrameSeconds = 0.25F;

}  // namespace

void Notices::add_error(std::string message) {
    if (notices_.size() == kMostShown) {
        notices_.erase(notices_.begin());
    }
    notices_.push_back({std::move(message), kSecondsShown});
}

void Notices::draw() {
    if (notices_.empty()) {
        return;
    }
    const ImGuiIO& io = ImGui::GetIO();
    ImGui::SetNextWindowPos({io.DisplaySize.x - em(0.8F), em(0.8F)}, ImGuiCond_Always, {1, 0});
    ImGui::PushStyleColor(ImGuiCol_Border, to_imgui(kDanger));
    ImGui::Begin("Notices", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PushTextWrapPos(em(28));
    for (Notice& notice : notices_) {
        if (&notice != &notices_.front()) {
            ImGui::Separator();
        }
        text(notice.message);
        if (!ImGui::IsWindowHovered()) {
            notice.seconds_left -= std::min(io.DeltaTime, kLongestFrameSeconds);
        } else if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
            notice.seconds_left = 0;
        }
    }
    ImGui::PopTextWrapPos();
    ImGui::End();
    ImGui::PopStyleColor();
    std::erase_if(notices_, [](const Notice& notice) { return notice.seconds_left <= 0; });
}

}  // namespace shatterbox
