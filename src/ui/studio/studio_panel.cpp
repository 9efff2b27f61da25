#include "ui/studio/studio_panel.hpp"

#include <imgui.h>

#include "play/blows.hpp"
#include "record/clip_notes.hpp"
#include "record/futile_script.hpp"
#include "record/picture_clip.hpp"
#include "record/played_scene.hpp"
#include "record/storyboard.hpp"
#include "ui/studio/layer_rows.hpp"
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

void StudioPanel::draw_source() {
    const bool is_layered = director_->scene().is_layered && director_->has_composition();
    if (is_layered) {
        draw_layer_rows(*director_, *files_);
        ImGui::Separator();
    }
    const std::shared_ptr<const Sprite> sprite =
        director_->has_composition() ? director_->scene().objects[director_->layer()].sprite
                                     : nullptr;
    if (!is_layered || !sprite->is_text()) {
        const char* label = is_layered ? "Replace this picture..." : "Open a picture or a video...";
        if (lit_button(label, false, {-1, 0})) {
            files_->choose_picture("Open a picture or a video",
                                   replacing_layer(director_->layer()));
        }
        tooltip("Or drop one on the window.");
    }
    text_.draw_words();
    if (!sprite) {
        return;
    }
    if (sprite->is_text()) {
        text_.draw_style();
        if (lit_button("One clip for each name in a list...", false, {-1, 0})) {
            exports_->choose_list();
        }
        tooltip(
            "Each line of a text file takes the place of this text, or of {} in it.\nAs a flag: "
            "--each");
    } else {
        draw_picture_rows(*sprite);
    }
    if (covers_frame(director_->take()) && !*director_->shot().assemble) {
        if (lit_button(director_->shot().background->picture ? "Change what it falls away to..."
                                                             : "Choose what it falls away to...",
                       false, {-1, 0})) {
            files_->choose_picture("Choose the picture or the video to end on", with_background);
        }
        tooltip("A picture or a video, which becomes the background.");
    }
    if (*director_->shot().assemble) {
        ImGui::PushID("source");  // The row is under Frame too.
        rows_->draw(shot_option("fill"));
        ImGui::PopID();
    }
    if (!is_layered) {
        draw_layer_rows(*director_, *files_);
    }
}

void StudioPanel::draw_notes() {
    std::vector<std::string> notes;
    if (const std::optional<std::string> note = why_nothing_breaks(director_->take())) {
        notes = {*note};
    } else if (director_->is_timed()) {
        notes = notes_on_timing(director_->take(), director_->schedule());
    }
    ImGui::PushTextWrapPos();
    for (const std::string& note : notes) {
        coloured_text("Note: " + note + ".", kAccent);
    }
    ImGui::PopTextWrapPos();
}

void StudioPanel::draw_picture_rows(const Sprite& sprite) {
    if (sprite.has_file() && crop_button(sprite)) {
        files_->crop();
    }
    if (const std::optional<PictureOptions> options = playing_rows(sprite, "Starts at")) {
        files_->load_picture(sprite.source(), replacing_layer(director_->layer()), options);
    }
    if (sprite.image().row(0)[0].a == 0 || sprite.plays()) {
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
    if (director_->has_composition()) {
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
    if (director_->has_composition() && !crumbles) {
        rows_->draw(shot_option("depth"));
        const bool has_map = first_to_break(director_->scene()).crack_map != nullptr;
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
        const bool fits = !director_->has_composition() ||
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
    draw_notes();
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
