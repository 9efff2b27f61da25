#include "ui/panels/menu_bar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <span>

#include "formats/sprite_file.hpp"
#include "platform/child_process.hpp"
#include "play/campaign.hpp"
#include "record/clip_format.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

void draw_status(const Session& session) {
    const std::size_t pieces = session.stage().pieces().size();
    const std::string line = fmt::format("{} piece{}", pieces, pieces == 1 ? "" : "s");
    const float left = ImGui::GetWindowWidth() - ImGui::CalcTextSize(line.c_str()).x - em(0.8F);
    if (left > ImGui::GetCursorPosX()) {
        ImGui::SetCursorPosX(left);
        dim_text(line);
    }
}

}  // namespace

void MenuBar::scene_items() {
    for (const std::string& name : builtin_names("assets/scenes/", ".json")) {
        if (!kEnding.ends_with(name) && menu_item(as_title(name).c_str())) {
            commands_->ask([this, name] { files_->open(std::string(kBuiltinPrefix) + name); });
        }
    }
}

void MenuBar::unsaved_items() {
    ImGui::Separator();
    constexpr std::size_t kMostListed = 20;
    if (ImGui::IsWindowAppearing()) {
        unsaved_ = documents_->unsaved().scenes();
    }
    if (begin_menu("Unsaved scenes", !unsaved_.empty())) {
        for (const fs::path& file :
             std::span(unsaved_).first(std::min(unsaved_.size(), kMostListed))) {
            ImGui::PushID(&file);
            if (selectable_text(UnsavedFolder::describe(file), false)) {
                commands_->ask([this, file] { files_->restore(file); });
            }
            ImGui::PopID();
        }
        if (unsaved_.size() > kMostListed && menu_item("Older ones...")) {
            commands_->ask([this] { files_->choose_and_open(documents_->unsaved().path()); });
        }
        ImGui::EndMenu();
    }
}

void MenuBar::preset_items() {
    std::set<fs::path> files;
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator(preset_folder(), missing)) {
        if (entry.path().extension() == ".json") {
            files.insert(entry.path());
        }
    }
    ImGui::Separator();
    if (files.empty()) {
        dim_text("No presets yet");
    }
    ImGui::BeginDisabled(!rules_.edits);
    for (const fs::path& file : files) {
        if (selectable_text(file.stem().string(), false)) {
            commands_->ask([this, file] { files_->use_preset(file); });
        }
    }
    ImGui::EndDisabled();
}

void MenuBar::format_items() {
    if (ImGui::IsWindowAppearing()) {
        has_ffmpeg_ = find_program("ffmpeg").has_value();
    }
    ImGui::Separator();
    for (const NamedFormat& format : kClipFormats) {
        if (format.format != ClipFormat::Sheet && format.format != ClipFormat::Wav &&
            menu_item(format.label, is_video(format.format) && !has_ffmpeg_ ? "needs ffmpeg" : "",
                      format.name == preferences_->take_format)) {
            preferences_->take_format = format.name;
        }
    }
}

void MenuBar::look_items() {
    ImGui::Separator();
    for (const LookSwitch& each : kLookSwitches) {
        if (bool& on = preferences_->look.*each.member; menu_item(each.label, "", on)) {
            on = !on;
        }
    }
}

void MenuBar::volume_item() {
    double percent = 100 * preferences_->volume;
    ImGui::Dummy({em(14), 0});
    if (number_control("Volume", percent, {0, 100}, "%.0f %%",
                       "How loud the window is. It does not change a clip.")) {
        preferences_->volume = percent / 100;
    }
}

void MenuBar::command_items(std::string_view menu) {
    for (const UiCommand& command : commands_->all()) {
        if (command.menu == menu &&
            menu_item(command.label, command.shortcut.name(), command.on(), command.available())) {
            commands_->ask(command);
        }
    }
}

void MenuBar::draw(const ModeRules& rules) {
    rules_ = rules;
    struct Menu {
        const char* name;
        void (MenuBar::*more_items)();
    };
    constexpr auto kMenus = std::to_array<Menu>({{"File", &MenuBar::unsaved_items},
                                                 {"Edit", nullptr},
                                                 {"Scenes", &MenuBar::scene_items},
                                                 {"Play", nullptr},
                                                 {"Presets", &MenuBar::preset_items},
                                                 {"Record", &MenuBar::format_items},
                                                 {"View", &MenuBar::look_items},
                                                 {"Overlays", nullptr},
                                                 {"Sound", &MenuBar::volume_item}});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.8F), em(0.45F)});
    if (ImGui::BeginMainMenuBar()) {
        for (const Menu& menu : kMenus) {
            if (begin_menu(menu.name)) {
                command_items(menu.name);
                if (menu.more_items != nullptr) {
                    (this->*menu.more_items)();
                }
                ImGui::EndMenu();
            }
        }
        if (rules.shows_world) {
            draw_status(documents_->document().session());
        }
        ImGui::EndMainMenuBar();
    }
    ImGui::PopStyleVar();
}

}  // namespace shatterbox
