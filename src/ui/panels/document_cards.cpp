#include "ui/panels/document_cards.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "platform/files.hpp"
#include "ui/widgets/control_map.hpp"
#include "ui/widgets/drawing.hpp"
#include "ui/widgets/imgui_versions.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

std::string minutes_and_seconds(int ticks) {
    const int seconds = (ticks + kTicksPerSecond - 1) / kTicksPerSecond;
    return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

constexpr float kCardEms = 22;
constexpr float kQuestionEms = 28;

/// Begins a card with wrapped text, which `end_worded_card` ends.
void begin_worded_card(const char* id, Vec2 position, ImVec2 pivot, float width, Rgba border) {
    ImGui::PushStyleColor(ImGuiCol_Border, to_imgui(border));
    begin_card(id, to_imgui(position), pivot);
    ImGui::PopStyleColor();
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width);
}

void end_worded_card() {
    ImGui::PopTextWrapPos();
    ImGui::End();
}

/// The card is at the left, since notices come at the right.
void begin_corner_card(const char* id, const Bounds& area) {
    const double left = std::min<double>(area.min.x + em(0.8F), area.max.x - em(kCardEms + 2.4F));
    begin_worded_card(id, {left, area.min.y + em(0.8F)}, {0, 0}, em(kCardEms), kAccent);
}

Vec2 size_in_row(float row_ems, std::size_t buttons) {
    const auto count = static_cast<float>(buttons);
    return {(em(row_ems) - (count - 1) * ImGui::GetStyle().ItemSpacing.x) / count, em(2)};
}

template <class Choice>
struct Answer {
    Choice choice;
    const char* label;
    std::string help;
};

/// The first answer is the one that it recommends.
template <class Choice>
std::optional<Choice> draw_question(const char* id, const std::string& title,
                                    const std::string& detail,
                                    std::initializer_list<Answer<Choice>> answers) {
    begin_worded_card(id, from_imgui(ImGui::GetIO().DisplaySize) / 2.0, {0.5F, 0.5F},
                      em(kQuestionEms), kDanger);
    bring_window_to_front();
    coloured_text(title, kAccent);
    text(detail);
    ImGui::Spacing();
    std::optional<Choice> chosen;
    for (const Answer<Choice>& answer : answers) {
        if (&answer != answers.begin()) {
            ImGui::SameLine();
        }
        if (lit_button(answer.label, &answer == answers.begin(),
                       to_imgui(size_in_row(kQuestionEms, answers.size())))) {
            chosen = answer.choice;
        }
        tooltip(answer.help);
    }
    end_worded_card();
    return chosen;
}

}  // namespace

void draw_hint(const std::string& hint, Rgba colour, double middle, double above) {
    draw_label(hint, {middle - ImGui::CalcTextSize(hint.c_str()).x / 2, above - em(1.75F)}, colour);
}

void draw_guide(const Bounds& guide, const Bounds& area) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    for (const Bounds& outside :
         {Bounds{area.min, {area.max.x, guide.min.y}}, Bounds{{area.min.x, guide.max.y}, area.max},
          Bounds{{area.min.x, guide.min.y}, {guide.min.x, guide.max.y}},
          Bounds{{guide.max.x, guide.min.y}, {area.max.x, guide.max.y}}}) {
        list.AddRectFilled(to_imgui(glm::floor(outside.min)), to_imgui(glm::floor(outside.max)),
                           to_imgui({4, 5, 10, 170}));
    }
    list.AddRect(to_imgui(glm::floor(guide.min) - 1.0), to_imgui(glm::floor(guide.max) + 1.0),
                 to_imgui(kDanger));
    name_area("Guide", guide);
}

float draw_replay_bar(const Document& document, bool skipping, Commands& commands, double middle) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const bool roomy = window.x > em(60);
    const int length = document.playback().replay_length();
    const int left = document.ticks_to_end();
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.7F), em(0.3F)});
    begin_card("Replay bar",
               {roomy ? static_cast<float>(middle) : window.x - em(0.3F), window.y - em(0.3F)},
               {roomy ? 0.5F : 1, 1});
    ImGui::PopStyleVar();
    ImGui::AlignTextToFramePadding();
    coloured_text("Replay", kAccent);
    if (roomy) {
        ImGui::SameLine();
        progress_bar(length > 0 ? 1 - 1.0 * left / length : 1, em(8));
    }
    ImGui::SameLine();
    const float clock_left = ImGui::GetCursorPosX();
    dim_text(left > 0 ? minutes_and_seconds(left) + " left" : "Ended");
    name_item(left > 0 ? "Time left" : "Ended");
    ImGui::SameLine(clock_left + em(4.4F));
    commands.button("Skip to the end", CommandId::SkipToEnd, {}, "Play the rest at once", skipping);
    ImGui::SameLine();
    commands.button("Keep as a scene", CommandId::KeepAsScene, {},
                    "Leave the replay for the scene that was built in it, whole");
    const float top = ImGui::GetWindowPos().y;
    ImGui::End();
    return top;
}

void draw_offer(const UnsavedFolder::Entry& offer, Commands& commands, const Bounds& area) {
    const std::filesystem::path& file = offer.record.file;
    begin_corner_card("Offer", area);
    text(file.empty() ? "Last time, you left a scene that was not saved."
                      : fmt::format("Last time, you left changes to {} that were not saved.",
                                    file.filename().string()));
    dim_text("It also stays under File > Unsaved scenes.");
    ImGui::Spacing();
    const Vec2 size = size_in_row(kCardEms, 2);
    commands.button("Bring it back", CommandId::AcceptOffer, size, "Open it as you left it", true);
    ImGui::SameLine();
    commands.button("Not now", CommandId::DeclineOffer, size, "Go on with this scene");
    end_worded_card();
}

bool draw_missing(const std::vector<std::shared_ptr<const Sprite>>& missing, Commands& commands,
                  const Bounds& area) {
    if (missing.empty()) {
        return true;
    }
    std::set<std::string> files;
    for (const std::shared_ptr<const Sprite>& placeholder : missing) {
        files.insert(placeholder->source());
    }
    const std::string name = std::filesystem::path(missing.front()->source()).filename().string();
    begin_corner_card("Missing pictures", area);
    text(files.size() == 1
             ? fmt::format("{} cannot be loaded, so a crossed box stands in for it.", name)
             : fmt::format("{} and {} more cannot be loaded, so crossed boxes stand in for them.",
                           name, files.size() - 1));
    dim_text(missing.front()->extraction().failure);
    ImGui::Spacing();
    const Vec2 size = size_in_row(kCardEms, 2);
    commands.button("Find it...", CommandId::FindPicture, size,
                    "Choose the file. Other missing pictures in its folder are found too", true);
    ImGui::SameLine();
    const bool stays = !lit_button("Later", false, to_imgui(size));
    tooltip("Go on without it. Save keeps its name, and the File menu can still find it.");
    end_worded_card();
    return stays;
}

std::optional<OpenDocuments::Choice> draw_conflict(const std::filesystem::path& file) {
    using enum OpenDocuments::Choice;
    const std::string name = file.filename().string();
    return draw_question<OpenDocuments::Choice>(
        "Save conflict", name + " has changed since you opened it",
        fmt::format("Another window or program has saved it, so nothing has been written yet. Keep "
                    "both saves yours beside it, as {}.",
                    free_name_beside(file, "").filename().string()),
        {{KeepBoth, "Keep both", "Save yours under the new name, and leave that file as it is."},
         {Replace, "Replace it", "Write yours over that file. Its changes are lost."},
         {Cancel, "Cancel", "Save nothing for now."}});
}

std::optional<UnkeptChoice> draw_unkept(const std::string& cause) {
    using enum UnkeptChoice;
    return draw_question<UnkeptChoice>(
        "Unkept work", "Your unsaved work cannot be kept",
        cause + ". Save it somewhere else, or make room and try again.",
        {{SaveAs, "Save as...", "Choose a place on another disk."},
         {TryAgain, "Try again", "Keep it and quit, if that works now."},
         {QuitAnyway, "Quit anyway", "Quit, and lose what is not saved."},
         {Cancel, "Cancel", "Go on working."}});
}

}  // namespace shatterbox
