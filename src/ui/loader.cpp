#include "ui/loader.hpp"
#include <filesystem>
#include "platform/background.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {

void Loader::add(std::string name, Load load) {
    jobs_.push_back({std::move(name), std::move(load)});
}

void Loader::update(Notices& notices) {
    // An ordinary file is waited for, so that it is there for the very next click.
    constexpr std::chrono::milliseconds kPatience{150};
    stopping_.remove_if([](const Cancellable<Finish>& job) { return is_ready(job.result); });
    if (jobs_.empty()) {
        return;
    }
    Job& job = jobs_.front();
    const bool is_new = !job.running;
    Cancellable<Finish>& running = job.running ? *job.running : job.running.emplace(job.load);
    if (is_ready(running.result, is_new ? kPatience : std::chrono::milliseconds())) {
        std::future<Finish> result = std::move(running.result);
        jobs_.pop_front();
        notices.attempt([&] { result.get()(); });
    }
}

void Loader::cancel() {
    for (Job& job : std::exchange(jobs_, {})) {
        if (job.running) {
            stopping_.emplace_back(*std::move(job.running)).cancel();
        }
    }
}

void Loader::draw() {
    if (jobs_.empty()) {
        return;
    }
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    begin_card("Loading", {window.x / 2, window.y - em(3)}, {0.5F, 1});
    ImGui::Dummy({em(1), ImGui::GetFrameHeight()});
    const auto turn = static_cast<float>(ImGui::GetTime() * 6);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PathArcTo(to_imgui(item_bounds(0).centre()), em(0.45F), turn, turn + 4.5F, 16);
    list.PathStroke(to_imgui(kAccent), ImDrawFlags_None, em(0.15F));
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    text("Loading " + std::filesystem::path(jobs_.front().name).filename().string());
    ImGui::SameLine();
    if (button("Cancel", "Stop loading it (Escape).")) {
        cancel();
    }
    ImGui::End();
}

}  // namespace shatterbox
