#include "ui/studio/studio_panel.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include "play/blows.hpp"
#include "record/futile_script.hpp"
#include "record/storyboard.hpp"
#include "ui/studio/strike_rows.hpp"
#include "ui/widgets/rows.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {
namespace {

// Those that a clip most often needs.
constexpr std::array kShatterSettings{Setting::Shards, Setting::Burst, Setting::Gravity,
                                      Setting::CrackTime, Setting::CrackHold};
constexpr std::array kCrumbleSettings{Setting::FragmentType, Setting::FragSide,
                                      Setting::FragCount,    Setting::FragHealth,
                                      Setting::Wind,         Setting::Turbulence};

std::span<const Setting> main_settings(const Director& director) {
    if (*director.shot().effect == Effect::Crumble) {
        return kCrumbleSettings;
    }
    return kShatterSettings;
}

}  // namespace

void StudioPanel::draw_setting(Setting setting) {
    const Settings& settings = director_->scene().settings;
    const SettingSpec& spec = spec_of(setting);
    const std::span<const Object> objects = director_->document().stage().objects();
    const bool resolves = !objects.empty() && setting != Setting::Material &&
                          setting != Setting::Cutout && setting != Setting::AlphaThreshold;
    const bool is_set = settings.has(setting);
    const SettingState state{
        resolves ? objects.front().resolve(settings)[setting] : settings[setting],
        settings[setting] == kAutomatic, is_set && spec.has_automatic(),
        is_set ? "set for this clip" : "the default"};
    if (const std::optional<double> value = setting_control(spec, state)) {
        director_->change({{{setting, *value}}});
    }
}

void StudioPanel::draw_lettering() {
    const std::vector<SceneObject>& objects = director_->scene().objects;
    const std::shared_ptr<const Sprite> shown = objects.empty() ? nullptr : objects.front().sprite;
    if (!ImGui::IsAnyItemActive() && !files_->loader.busy() && !lettering_changed_ &&
        std::exchange(seen_, shown) != shown) {
        lettering_ = shown && shown->is_text() ? Lettering::of_source(shown->source())
                                               : Lettering{"", lettering_.colour};
    }
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - em(0.2F));
    lettering_changed_ =
        ImGui::InputTextWithHint("##text", "Or type some text", &lettering_.words) ||
        lettering_changed_;
    note_letters(lettering_.words);
    name_item("Text");
    tooltip("Words to break. A backslash and an n start a new line.");
    ImGui::SameLine(0, em(0.2F));
    lettering_changed_ = colour_button(lettering_.colour) || lettering_changed_;
    name_item("Text colour");
    tooltip("The colour of the text.");
    // One is drawn at a time, so that quick typing never piles up.
    if (!files_->loader.busy() && std::exchange(lettering_changed_, false) &&
        lettering_.words.find_first_not_of(' ') != std::string::npos) {
        files_->load_picture(lettering_.source(), with_picture);
    }
}

void StudioPanel::draw_source() {
    if (lit_button("Open a picture...", false, {-1, 0})) {
        files_->choose_picture("Open a picture", with_picture);
    }
    tooltip("Or drop one on the window.");
    draw_lettering();
    if (!director_->has_lone_picture()) {
        return;
    }
    if (const Sprite& sprite = *director_->scene().objects.front().sprite;
        sprite.has_file() && crop_button(sprite)) {
        files_->crop();
    }
    if (*director_->shot().fit == Fit::Cover && !*director_->shot().pane) {
        if (lit_button("Choose the picture to end on...", false, {-1, 0})) {
            files_->choose_picture("Choose the picture to end on", with_background);
        }
        tooltip("It becomes the background. Without one, the clip ends on nothing.");
    }
    if (director_->scene().objects.front().sprite->image().row(0)[0].a == 0) {
        return;
    }
    const Settings& settings = director_->scene().settings;
    if (bool on = settings[Setting::Cutout] != 0;
        checkbox("Cut out the background", on,
                 "Make the flat colour around this picture transparent.")) {
        director_->change(
            {{{Setting::Cutout, on ? 1 : kUnset}, {Setting::CutHoles, on ? 1 : kUnset}}});
    } else if (on) {
        draw_setting(Setting::CutHoles);
    }
}

void StudioPanel::draw_break() {
    draw_setting(Setting::Material);
    if (director_->has_lone_picture()) {
        rows_->draw(shot_option("effect"));
        rows_->draw(shot_option("pane"));
    }
    if (const Scene& scene = director_->scene();
        scene.level && !scene.level->solution.empty() && !scene.is_replay) {
        rows_->draw(shot_option("solution"));
    }
    for (const Setting setting : main_settings(*director_)) {
        draw_setting(setting);
    }
    if (can_set_own_blow(*director_)) {
        ImGui::Separator();
        draw_strike_rows(*director_);
    }
}

void StudioPanel::draw_other_settings() {
    const bool crumbles = *director_->shot().effect == Effect::Crumble;
    if (director_->has_lone_picture() && !crumbles) {
        rows_->draw(shot_option("depth"));
        const bool has_map = director_->scene().objects.front().crack_map != nullptr;
        if (lit_button(has_map ? "Remove the crack map" : "Crack along a map...", false, {-1, 0})) {
            if (has_map) {
                director_->revise(with_crack_map(director_->scene(), nullptr));
            } else {
                files_->choose_picture("Choose a crack map", with_crack_map);
            }
        }
        tooltip("A picture of flat colours, whose borders become the first strike's cracks.");
    }
    const bool strike_has_rows = can_set_own_blow(*director_);
    for (const SettingSpec& spec : setting_specs()) {
        const bool fits = !director_->has_lone_picture() ||
                          crumbles == (spec.group == SettingGroup::Crumble) ||
                          spec.id == Setting::Seed || spec.id == Setting::Gravity;
        if (fits && spec.id != Setting::Cutout && spec.id != Setting::CutHoles &&
            spec.id != Setting::Material && spec.id != Setting::Room &&
            (!strike_has_rows || std::ranges::count(kBlowSettings, spec.id) == 0) &&
            std::ranges::count(main_settings(*director_), spec.id) == 0) {
            draw_setting(spec.id);
        }
    }
}

float StudioPanel::draw() {
    const float width = begin_panel();
    draw_source();
    if (const std::optional<std::string> note = why_nothing_breaks(director_->take())) {
        ImGui::PushTextWrapPos();
        coloured_text("Note: " + *note + ".", kAccent);
        ImGui::PopTextWrapPos();
    }
    ImGui::Spacing();
    if (fold("Break", true)) {
        draw_break();
    }
    if (fold("Frame", true)) {
        rows_->draw(ShotGroup::Frame);
    }
    if (fold("Timing", true)) {
        rows_->draw(ShotGroup::Timing);
        rows_->draw(shot_option("fps"));
    }
    if (fold("Light and camera", true)) {
        rows_->draw(ShotGroup::Camera);
    }
    if (std::exchange(director_->shows_sound_options, false)) {
        ImGui::SetNextItemOpen(true);
        ImGui::SetScrollHereY(0.5F);
    }
    if (fold("Sound and echo", true)) {
        rows_->draw_sound();
        draw_setting(Setting::Room);
    }
    if (fold("Look")) {
        rows_->draw(ShotGroup::Look);
        rows_->draw_look_switches();
    }
    if (fold("More settings")) {
        draw_other_settings();
    }
    ImGui::End();
    return width;
}

}  // namespace shatterbox
