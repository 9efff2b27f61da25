#include "ui/widgets/file_dialog.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "formats/scene_file.hpp"
#include "image/codec.hpp"
#include "platform/files.hpp"
#include "ui/widgets/control_map.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"
#include "video/video.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

/// ImGui opens a popup in one frame, is asked for the keyboard in the next, and gives it in a
/// third.
constexpr int kFramesToFocus = 3;

float list_height() {
    return std::min(em(20), ImGui::GetIO().DisplaySize.y / 2);
}

}  // namespace

// A program that drives the window by its controls can reach only our own.
bool FileDialog::desktops_is_wanted() {
    const char* chosen = std::getenv("SHATTERBOX_FILE_DIALOG");
    return chosen != nullptr ? std::string_view(chosen) != "own"
                             : std::getenv("SHATTERBOX_CONTROLS") == nullptr;
}

void FileDialog::show(std::string title, Purpose purpose, const fs::path& suggestion, Accept accept,
                      std::string extension) {
    extension_ = std::move(extension);
    listed_ = {extension_};
    if (purpose == Purpose::Open) {
        listed_ = picture_extensions();
        std::ranges::move(video_extensions(), std::back_inserter(listed_));
        if (extension_ == ".json") {
            listed_.insert(listed_.end(), {extension_, std::string(kSharedExtension)});
        }
    }
    begin(std::move(title), purpose, suggestion, std::move(accept));
}

void FileDialog::show_files(std::string title, const fs::path& folder,
                            std::vector<std::string> extensions, Accept accept) {
    extension_ = extensions.front();
    listed_ = std::move(extensions);
    begin(std::move(title), Purpose::Open, folder, std::move(accept));
}

void FileDialog::begin(std::string title, Purpose purpose, const fs::path& suggestion,
                       Accept accept) {
    title_ = std::move(title);
    purpose_ = purpose;
    accept_ = std::move(accept);
    confirmed_ = false;
    const fs::path path = tidied(full_path(suggestion));
    enter(fs::is_directory(path) ? path : path.parent_path());
    name_ = fs::is_directory(path) ? "" : path.filename().string();
    if (uses_desktop_) {
        desktop_ =
            open_desktop_dialog({title_, purpose_ == Purpose::Save, folder_, name_, listed_});
    }
}

// A name that lacks its extension gets it, and if that one is taken our own dialog asks.
void FileDialog::follow_desktop(Notices& notices) {
    FileAnswer answer{FileAnswer::Kind::NoDialog};
    notices.attempt([&] { answer = desktop_(); });
    if (answer.kind == FileAnswer::Kind::NotYet) {
        return;
    }
    desktop_ = nullptr;
    if (answer.kind == FileAnswer::Kind::Cancelled) {
        close();
    } else if (answer.kind == FileAnswer::Kind::Chosen) {
        enter(answer.file.parent_path());
        name_ = answer.file.filename().string();
        to_replace_ = folder_ / name_;
        submit(notices);
    }
}

void FileDialog::draw_wait() {
    text("Choose the file in the desktop's dialog.");
    if (lit_button("Cancel", false, {-1, 0})) {
        close();
    }
}

void FileDialog::enter(const fs::path& folder) {
    std::error_code unreadable;
    folder_ = tidied(folder / "").parent_path();
    const std::vector<std::string> listed = listed_;
    entries_ = {{false, ".."}};
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_, unreadable)) {
        const std::string name = entry.path().filename().string();
        const bool is_file = !entry.is_directory(unreadable);
        if (!name.starts_with('.') &&
            (!is_file || std::ranges::count(listed, extension_of(name)) > 0)) {
            entries_.push_back({is_file, name});
        }
    }
    std::sort(entries_.begin() + 1, entries_.end());
    picked_folder_.clear();
    problem_.clear();
    to_replace_.clear();
    renew_field();
}

bool FileDialog::moving_focus() const {
    return frames_to_focus_ > 0 && !ImGui::IsAnyMouseDown();
}

void FileDialog::close() {
    desktop_ = nullptr;
    if (std::exchange(accept_, nullptr)) {
        frames_to_focus_ = kFramesToFocus;
    }
}

// ImGui remembers a field's text and cursor by its id, so new text goes in a new field.
void FileDialog::renew_field() {
    ++field_;
    frames_to_focus_ = kFramesToFocus;
}

fs::path FileDialog::chosen_path() const {
    const fs::path path = full_path(name_, folder_);
    std::error_code missing;
    return purpose_ == Purpose::Save && extension_of(path) != extension_ &&
                   !fs::is_directory(path, missing)
               ? fs::path(path) += extension_
               : path;
}

void FileDialog::submit(Notices& notices) {
    renew_field();
    if (!picked_folder_.empty()) {
        enter(folder_ / picked_folder_);
        return;
    }
    const fs::path path = chosen_path();
    std::error_code missing;
    if (fs::is_directory(path, missing)) {
        name_.clear();
        enter(path);
        return;
    }
    const bool exists = fs::exists(path, missing);
    if (!fs::is_directory(path.parent_path(), missing)) {
        problem_ = "There is no folder " + path.parent_path().string();
        return;
    }
    if (purpose_ == Purpose::Open && !exists) {
        problem_ = "There is no file " + path.filename().string();
        return;
    }
    if (purpose_ == Purpose::Save && exists && std::exchange(to_replace_, path) != path) {
        problem_ = path.filename().string() + " exists already.";
        return;
    }
    const Accept accept = accept_;
    close();
    notices.attempt([&] { accept(path); });
}

/// True if the player chose one.
bool FileDialog::draw_entries() {
    bool chosen = false;
    ImGui::BeginChild("entries", {0, list_height()}, true);
    for (const Entry& entry : entries_) {
        ImGui::PushID(&entry);
        const float left = ImGui::GetCursorPosX();
        if (ImGui::Selectable(
                "##entry", entry.name == (picked_folder_.empty() ? name_ : picked_folder_),
                ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups)) {
            name_ = entry.is_file ? entry.name : name_;
            picked_folder_ = entry.is_file ? "" : entry.name;
            problem_.clear();
            chosen = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
            renew_field();
        }
        name_item(entry.name);
        ImGui::SameLine(left);
        (entry.is_file ? text : dim_text)(entry.is_file ? entry.name : entry.name + "/");
        ImGui::PopID();
    }
    ImGui::EndChild();
    return chosen;
}

void FileDialog::draw(Notices& notices) {
    if (desktop_) {
        follow_desktop(notices);
    }
    // Taking the keyboard while a button is down would spoil the click.
    const bool wants_focus = moving_focus() && --frames_to_focus_ > 0;
    const std::string id = title_ + "###file dialog";
    if (visible() && !ImGui::IsPopupOpen(id.c_str())) {
        ImGui::OpenPopup(id.c_str());
    }
    const Vec2 window = from_imgui(ImGui::GetIO().DisplaySize);
    // It hangs from its top, so that a line of trouble moves nothing.
    ImGui::SetNextWindowPos(
        to_imgui(Vec2(window.x / 2, std::max(4.0, (window.y - list_height() - em(10)) / 2))),
        ImGuiCond_Always, {0.5F, 0});
    ImGui::SetNextWindowSize({em(30), 0});
    if (!ImGui::BeginPopupModal(id.c_str(), nullptr,
                                ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove)) {
        return;
    }
    desktop_ ? draw_wait() : draw_own(notices, wants_focus);
    if (!visible()) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

void FileDialog::draw_own(Notices& notices, bool wants_focus) {
    dim_text(folder_.string());
    bool submitted = draw_entries();
    if (wants_focus && visible()) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1);
    ImGui::PushID(field_);
    if (ImGui::InputTextWithHint("##name", "A name or a path", &name_,
                                 ImGuiInputTextFlags_AutoSelectAll)) {
        picked_folder_.clear();
        problem_.clear();
    }
    name_item("File name");
    note_letters(name_);
    ImGui::PopID();
    submitted = std::exchange(confirmed_, false) || submitted;
    const char* save_label = to_replace_ == chosen_path() ? "Replace it" : "Save";
    submitted =
        lit_button(purpose_ == Purpose::Open || !picked_folder_.empty() ? "Open" : save_label,
                   false, {share_of_row(2), 0}) ||
        submitted;
    ImGui::SameLine();
    if (lit_button("Cancel", false, {-1, 0})) {
        close();
    }
    if (!problem_.empty()) {
        ImGui::PushTextWrapPos();
        coloured_text(problem_, kDanger);
        ImGui::PopTextWrapPos();
    }
    if (submitted && visible()) {
        submit(notices);
    }
}

}  // namespace shatterbox
