#include "ui/loader.hpp"
#include <filesystem>
#include "platform/background.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {

void Loader::add(std::string name, std::function<Finish()> load) {
    jobs_.push_back({std::move(name), std::move(load)});
}

void Loader::update(Notices& notices) {
    // An ordinary file is waited for, so that it is there for the very next click.
    constexpr std::chrono::milliseconds kPatience{150};
    if (jobs_.empty()) {
        return;
    }
    Job& job = jobs_.front();
    const bool is_new = !job.result.valid();
    if (is_new) {
        job.result = in_background(job.load);
    }
    if (is_ready(job.result, is_new ? kPatience : std::chrono::milliseconds())) {
        std::future<Finish> result = std::move(job.result);
        jobs_.pop_front();
        notices.attempt([&] { result.get()(); });
    }
}

void Loader::draw() const {
    if (jobs_.empty()) {
        return;
    }
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    begin_card("Loading", {window.x / 2, window.y - em(3)}, {0.5F, 1});
    ImGui::Dummy({em(1), em(1)});
    const auto turn = static_cast<float>(ImGui::GetTime() * 6);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PathArcTo(to_imgui(item_bounds(0).centre()), em(0.45F), turn, turn + 4.5F, 16);
    list.PathStroke(to_imgui(kAccent), ImDrawFlags_None, em(0.15F));
    ImGui::SameLine();
    text("Loading " + std::filesystem::path(jobs_.front().name).filename().string());
    ImGui::End();
}

}  // namespace shatterbox
