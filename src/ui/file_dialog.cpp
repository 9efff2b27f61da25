#include "ui/file_dialog.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <utility>

#include "platform/files.hpp"
#include "ui/theme.hpp"
#include "ui/widgets.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

constexpr auto kListedExtensions = std::to_array<std::string_view>(
    {".json", ".png",  ".jpg",  ".jpeg", ".webp", ".gif", ".bmp", ".tga", ".tif", ".tiff", ".qoi",
     ".svg",  ".svgz", ".jfif", ".ico",  ".pbm",  ".pgm", ".ppm", ".pam", ".pcx", ".xcf"});

}  // namespace

void FileDialog::show(std::string title, Purpose purpose, const fs::path& suggestion,
                      Accept accept) {
    title_ = std::move(title);
    purpose_ = purpose;
    accept_ = std::move(accept);
    const fs::path path = fs::absolute(suggestion);
    enter(fs::is_directory(path) ? path : path.parent_path());
    name_ = fs::is_directory(path) ? "" : path.filename().string();
}

void FileDialog::enter(const fs::path& folder) {
    std::error_code unreadable;
    folder_ = fs::weakly_canonical(folder, unreadable);
    entries_ = {{false, ".."}};
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_, unreadable)) {
        const std::string name = entry.path().filename().string();
        const bool is_file = !entry.is_directory(unreadable);
        if (!name.starts_with('.') &&
            (!is_file || std::ranges::count(kListedExtensions, extension_of(name)) > 0)) {
            entries_.push_back({is_file, name});
        }
    }
    std::sort(entries_.begin() + 1, entries_.end());
    name_.clear();
    to_replace_.clear();
    wants_focus_ = true;
}

void FileDialog::submit(Notices& notices) {
    fs::path path = folder_ / name_;
    std::error_code missing;
    if (fs::is_directory(path, missing)) {
        enter(path);
        return;
    }
    if (purpose_ == Purpose::Save && !path.has_extension()) {
        path += ".json";
    }
    if (purpose_ == Purpose::Save && fs::exists(path, missing) &&
        std::exchange(to_replace_, path) != path) {
        wants_focus_ = true;
        return;
    }
    notices.attempt([&] { std::exchange(accept_, nullptr)(path); });
}

/// True if the player chose one.
bool FileDialog::draw_entries() {
    bool chosen = false;
    ImGui::BeginChild("entries", {0, std::min(em(20), ImGui::GetIO().DisplaySize.y / 2)}, true);
    for (const Entry& entry : entries_) {
        ImGui::PushID(&entry);
        const float left = ImGui::GetCursorPosX();
        if (ImGui::Selectable(
                "##entry", entry.name == name_,
                ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups)) {
            name_ = entry.name;
            chosen = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
        }
        ImGui::SameLine(left);
        (entry.is_file ? text : dim_text)(entry.is_file ? entry.name : entry.name + "/");
        ImGui::PopID();
    }
    ImGui::EndChild();
    return chosen;
}

void FileDialog::draw(Notices& notices) {
    const std::string id = title_ + "###file dialog";
    if (visible() && !ImGui::IsPopupOpen(id.c_str())) {
        ImGui::OpenPopup(id.c_str());
    }
    const Vec2 window = from_imgui(ImGui::GetIO().DisplaySize);
    ImGui::SetNextWindowPos(to_imgui(window / 2.0), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({em(30), 0});
    if (!ImGui::BeginPopupModal(id.c_str(), nullptr,
                                ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove)) {
        return;
    }
    dim_text(folder_.string());
    bool submitted = draw_entries();
    if (std::exchange(wants_focus_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1);
    submitted = ImGui::InputTextWithHint("##name", "A name or a path", &name_,
                                         ImGuiInputTextFlags_EnterReturnsTrue) ||
                submitted;
    const char* save_label = to_replace_.empty() ? "Save" : "It exists: replace it";
    submitted =
        ImGui::Button(purpose_ == Purpose::Open ? "Open" : save_label, {share_of_row(2), 0}) ||
        submitted;
    ImGui::SameLine();
    if (ImGui::Button("Cancel", {-1, 0})) {
        close();
    }
    if (submitted && visible() && !name_.empty()) {
        submit(notices);
    }
    if (!visible()) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

}  // namespace shatterbox
