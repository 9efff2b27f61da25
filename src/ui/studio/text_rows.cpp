#include "ui/studio/text_rows.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include "platform/background.hpp"
#include "platform/bytes.hpp"
#include "platform/names.hpp"
#include "record/layers.hpp"
#include "record/storyboard.hpp"
#include "ui/widgets/rows.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {
namespace {

constexpr const char* kOwnFont = "Built-in bold";

}  // namespace

void TextRows::follow_selection() {
    const std::vector<SceneObject>& objects = director_->scene().objects;
    const std::shared_ptr<const Sprite> shown =
        objects.empty() ? nullptr : objects[director_->layer()].sprite;
    const bool is_other_layer = layer_ != director_->layer();
    if (has_changed_ || (!is_other_layer && (ImGui::IsAnyItemActive() || files_->loader.busy()))) {
        return;
    }
    layer_ = director_->layer();
    if (std::exchange(seen_, shown) != shown) {
        const bool is_text = shown && shown->is_text();
        lettering_ =
            is_text ? Lettering::of_source(shown->source()) : Lettering{"", lettering_.colour};
        options_ = is_text ? shown->extraction().options.of_whole() : options_;
    }
}

void TextRows::draw_words() {
    follow_selection();
    if (const Scene& scene = director_->scene();
        !scene.is_layered || scene.objects[director_->layer()].sprite->is_text()) {
        if (director_->frames_to_words > 1 && !files_->loader.busy() && !ImGui::IsAnyItemActive()) {
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - em(0.2F));
        ImGui::PushID(static_cast<int>(layer_));
        const int flags = director_->frames_to_words > 0 ? ImGuiInputTextFlags_AutoSelectAll : 0;
        has_changed_ =
            ImGui::InputTextWithHint("##text", "Or type some text", &lettering_.words, flags) ||
            has_changed_;
        ImGui::PopID();
        note_letters(lettering_.words);
        name_item("Text");
        tooltip("The words of the text. A backslash and an n start a new line.");
        ImGui::SameLine(0, em(0.2F));
        has_changed_ = colour_button(lettering_.colour) || has_changed_;
        name_item("Text colour");
        tooltip("The colour of the text.");
    }
    // One is drawn at a time, so that quick typing never piles up.
    if (!files_->loader.busy() && std::exchange(has_changed_, false) &&
        lettering_.words.find_first_not_of(' ') != std::string::npos) {
        seen_ = nullptr;  // If it cannot be drawn, the rows go back to what the layer has.
        files_->load_picture(lettering_.source(), replacing_layer(layer_), options_);
    }
}

void TextRows::use_font(std::string font) {
    options_.font = std::move(font);
    has_changed_ = true;
}

void TextRows::draw_font_list() {
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
        font_search_.clear();
    }
    ImGui::SetNextItemWidth(em(16));
    bool takes_first = ImGui::InputTextWithHint("##search", "Type to search", &font_search_,
                                                ImGuiInputTextFlags_EnterReturnsTrue);
    name_item("Font search");
    if (selectable_text("From a file...", false)) {
        files_->choose_file("Choose a font", font_extensions(),
                            [this](const std::filesystem::path& file) { use_font(file.string()); });
    }
    if (font_search_.empty() && selectable_text(kOwnFont, options_.font.empty())) {
        use_font({});
    }
    if (!fonts_ && !coming_fonts_.valid()) {
        coming_fonts_ = in_background(installed_fonts);
    } else if (!fonts_ && is_ready(coming_fonts_)) {
        fonts_ = coming_fonts_.get();
    }
    if (!fonts_) {
        dim_text("Looking for fonts...");
    }
    const std::string wanted = folded(font_search_);
    for (const InstalledFont& font : fonts_.value_or(std::span<const InstalledFont>())) {
        if (has_within(folded(font.name), wanted) &&
            (selectable_text(font.name, font.name == options_.font) ||
             std::exchange(takes_first, false))) {
            use_font(font.name);
            ImGui::CloseCurrentPopup();
        }
    }
}

void TextRows::draw_font() {
    std::string shown = options_.font.empty() ? kOwnFont : options_.font;
    shown = names_font_file(shown) ? std::filesystem::path(shown).filename().string() : shown;
    note_letters(shown);
    labelled_row("Font", "An installed font, or a font's file.\nAs a flag: --font", [&] {
        const bool is_open =
            ImGui::BeginCombo("##font", shown.c_str(), ImGuiComboFlags_HeightLarge);
        if (is_open) {
            draw_font_list();
            ImGui::EndCombo();
        }
        return is_open;
    });
}

void TextRows::draw_style() {
    constexpr Range kPercents{1, 60};
    draw_font();
    if (double percent = 100 * letter_height_of(director_->scene(), director_->layer());
        number_control("Letter height", percent, kPercents, "%.1f%%",
                       "The height of a capital letter, as a share of the frame's. It then stays "
                       "the same whatever you type.\nAs a flag: --text-height")) {
        director_->revise(with_letter_height(director_->scene(), director_->layer(),
                                             std::round(10 * percent) / 1000));
    }
    if (const std::optional<int> side =
            list_control("Align", {"Left", "Centre", "Right"}, static_cast<int>(options_.alignment),
                         "How the lines of the text line up.\nAs a flag: --align")) {
        options_.alignment = static_cast<Alignment>(*side);
        has_changed_ = true;
    }
}

}  // namespace shatterbox
