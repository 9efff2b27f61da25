#include "ui/widgets/notices.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#include "ui/widgets/imgui_versions.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

constexpr double kSecondsShown = 9;
constexpr std::size_t kMostShown = 5;
/// Time spent idle before a notice came must not count against it.
constexpr float kLongestFrameSeconds = 0.25F;

}  // namespace

void Notices::add(std::string message, bool is_error) {
    std::erase_if(notices_, [&](const Notice& notice) { return notice.message == message; });
    if (notices_.size() == kMostShown) {
        notices_.erase(notices_.begin());
    }
    notices_.push_back({std::move(message), is_error, kSecondsShown});
}

void Notices::attempt(const std::function<void()>& task) {
    try {
        task();
    } catch (const std::exception& error) {
        add_error(error.what());
    }
}

void Notices::draw(const std::string& standing_error, float top) {
    if (notices_.empty() && standing_error.empty()) {
        return;
    }
    const ImGuiIO& io = ImGui::GetIO();
    const bool any_error =
        !standing_error.empty() || std::ranges::any_of(notices_, &Notice::is_error);
    ImGui::PushStyleColor(ImGuiCol_Border, to_imgui(any_error ? kDanger : kAccent));
    // Below the toolbar's tooltips.
    begin_card("Notices", {io.DisplaySize.x - em(0.8F), std::max(em(8), top + em(0.8F))}, {1, 0});
    bring_window_to_front();
    ImGui::PushTextWrapPos(em(28));
    if (!standing_error.empty()) {
        text(standing_error);
    }
    for (Notice& notice : notices_) {
        if (&notice != &notices_.front() || !standing_error.empty()) {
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
