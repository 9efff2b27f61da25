#include "ui/studio/shot_rows.hpp"

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include "platform/numbers.hpp"
#include "record/fill.hpp"
#include "record/played_scene.hpp"
#include "record/storyboard.hpp"
#include "scene/shot_text.hpp"
#include "ui/studio/layer_rows.hpp"
#include "ui/widgets/rows.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {
namespace {

/// `in_force` is what an automatic value comes to.
std::optional<std::string> draw_number(const SettingSpec& spec, const std::string& text,
                                       double in_force) {
    const std::optional<double> given = parse_number(text);
    if (spec.has_automatic()) {
        ImGui::SetNextItemWidth(-em(3.1F));
    }
    const std::optional<double> value = setting_widget(spec, {given.value_or(in_force)});
    if (spec.has_automatic()) {
        name_item(spec.label);
        ImGui::SameLine(0, em(0.2F));
        if (lit_button(fmt::format("Auto##{}", spec.key).c_str(), !given, {-1, 0})) {
            return given ? "auto" : fmt::format("{:.3g}", std::clamp(in_force, spec.min, spec.max));
        }
    }
    return value ? std::optional(fmt::format("{}", *value)) : std::nullopt;
}

/// A switch, and beside it the colour.
std::string draw_glow(std::optional<Rgba> glow) {
    constexpr Rgba kEmber{255, 128, 32, 255};
    if (bool on = glow.has_value(); ImGui::Checkbox("##switch", &on)) {
        return text_of(on ? std::optional(kEmber) : std::nullopt);
    }
    if (glow) {
        ImGui::SameLine();
        colour_button(*glow);
    }
    return text_of(glow);
}

/// A switch, and beside it the colour.
std::string draw_fill_colour(const Take& take) {
    std::optional<Rgba> fill = *take.scene.shot.fill;
    if (bool on = fill.has_value(); ImGui::Checkbox("##switch", &on)) {
        return text_of_fill(on ? std::optional(Rgba()) : std::nullopt);
    }
    if (Rgba colour = has_fill(take) ? fill_colour(take) : Rgba(); colour.a > 0) {
        ImGui::SameLine();
        fill = colour_button(colour) ? colour : fill;
        name_item("Fill colour");
    }
    return text_of_fill(fill);
}

/// Whether it would do nothing in this scene.
bool is_idle(const ShotOption& option, const Director& director) {
    const std::string_view key = option.spec.key;
    const bool has_letters = has_fixed_letters(director.scene());
    return (key == "fit" && (director.scene().is_layered || has_letters)) ||
           (key == "zoom" && has_letters) || (key == "fill" && !director.has_composition());
}

std::string text_to_show(const ShotOption& option, const Scene& scene) {
    const Shot& shot = scene.shot;
    if (option.spec.key == "fps") {
        return text_of_fps(frame_rate(scene));
    }
    if (option.spec.key == "seconds" && !shot.seconds.given() && !shot.cues->empty()) {
        return "auto";
    }
    return option.spec.key == "background" && shot.background->picture
               ? std::filesystem::path(shot.background->file).filename().string()
               : option.text(shot);
}

double in_force(const ShotOption& option, const Schedule& schedule) {
    if (option.spec.key == "seconds") {
        return schedule.length() / schedule.fps();
    }
    return option.spec.key == "speed" ? schedule.speed() : std::ceil(std::sqrt(schedule.count()));
}

}  // namespace

std::optional<std::string> ShotRows::draw_text(const ShotOption& option, std::string text) {
    std::optional<std::string> entered;
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - em(0.2F));
    if (ImGui::InputText("##text", &text, ImGuiInputTextFlags_AutoSelectAll)) {
        typed_ = text;
    }
    name_item(option.spec.label);
    if (ImGui::IsItemDeactivatedAfterEdit()) {
        entered = typed_;
    }
    ImGui::SameLine(0, em(0.2F));
    if (ImGui::BeginCombo("##usual", nullptr,
                          ImGuiComboFlags_NoPreview | ImGuiComboFlags_HeightLarge |
                              ImGuiComboFlags_PopupAlignLeft)) {
        for (std::size_t i = 0; i < option.choices.size(); ++i) {
            if (const std::string_view usual = option.choices[i]; selectable_text(
                    i < option.captions.size() ? option.captions[i] : usual, usual == text)) {
                entered = usual;
            }
        }
        if (option.spec.key == "background" && selectable_text("A picture or a video...", false)) {
            files_->choose_picture("Choose the background", with_background);
        }
        ImGui::EndCombo();
    }
    name_item(fmt::format("{} list", option.spec.label));
    return entered;
}

void ShotRows::set(const ShotOption& option, const std::string& text) {
    Preset changes;
    if (!option.parse(changes.shot, text)) {
        notices_->add_error(
            fmt::format("{} must be {}, not \"{}\"", option.spec.label, option.allowed, text));
    } else if (changes.shot.background->kind == Backdrop::Kind::Picture) {
        files_->load_picture(changes.shot.background->file, with_background);
    } else {
        director_->change(changes);
    }
}

void ShotRows::draw(const ShotOption& option) {
    const Shot& shot = director_->shot();
    const std::string text = text_to_show(option, director_->scene());
    const std::string help =
        fmt::format("{}{}\nAs a flag: {}", option.spec.help,
                    option.kind == ShotOption::Kind::Number ? "\nCtrl+click to type a value." : "",
                    option.spec.flag());
    const std::optional<std::string> entered =
        labelled_row(option.spec.label, help, [&]() -> std::optional<std::string> {
            if (option.kind == ShotOption::Kind::Number) {
                return draw_number(option.spec, text, in_force(option, director_->schedule()));
            }
            if (option.spec.key == "glow") {
                return draw_glow(*shot.glow);
            }
            if (option.spec.key == "fill") {
                return draw_fill_colour(director_->take());
            }
            if (option.kind == ShotOption::Kind::Text) {
                return draw_text(option, text);
            }
            auto index =
                static_cast<int>(std::ranges::find(option.choices, text) - option.choices.begin());
            if (bool on = index != 0; option.kind == ShotOption::Kind::Choice) {
                index = choice_list("##list", option.choices, index, -1).value_or(index);
            } else if (ImGui::Checkbox("##switch", &on)) {
                index = on ? 1 : 0;
            }
            return std::string(option.choices[index]);
        });
    if (entered && entered != text) {
        set(option, *entered);
    }
}

void ShotRows::draw(ShotGroup group) {
    for (const ShotOption& option : shot_options()) {
        if (option.group != group || is_idle(option, *director_)) {
            continue;
        }
        draw(option);
        if (const std::shared_ptr<const Sprite> picture = director_->shot().background->picture;
            picture && option.spec.key == "background") {
            ImGui::PushID("background");
            if (const std::optional<PictureOptions> options =
                    playing_rows(*picture, "It starts at")) {
                files_->load_picture(picture->source(), with_background, options);
            }
            ImGui::PopID();
        }
    }
}

void ShotRows::draw_format() {
    std::vector<std::string_view> labels(kClipFormats.size());
    std::ranges::transform(kClipFormats, labels.begin(), &NamedFormat::label);
    if (const std::optional<int> chosen =
            list_control("Format", labels, static_cast<int>(director_->spec().format),
                         "MOV keeps transparency for a video editor, and WebM for OBS and the web. "
                         "MP4 plays anywhere, and has none. WAV is the sound alone.")) {
        Preset changes;
        changes.shot.format = static_cast<ClipFormat>(*chosen);
        changes.shot.sheet = false;
        director_->change(changes);
    }
    if (director_->spec().format != ClipFormat::Wav) {
        draw(ShotGroup::Format);
    } else if (director_->spec().max_bytes > 0) {
        draw(shot_option("max_bytes"));
    }
    draw_sound();
    if (director_->spec().format == ClipFormat::Sheet) {
        draw(shot_option("columns"));
        draw(shot_option("padding"));
        draw(shot_option("sheet_size"));
    } else if (is_animation(director_->spec().format)) {
        draw(shot_option("plays"));
    }
}

void ShotRows::draw_sound() {
    if (is_video(director_->spec().format)) {
        draw(shot_option("mute"));
    }
    if (has_sound(director_->shot())) {
        draw(shot_option("loudness"));
    }
}

void ShotRows::draw_look_switches() {
    for (const LookSwitch& each : kLookSwitches) {
        if (Look look = director_->shot().without->look; checkbox(
                each.label, look.*each.member, fmt::format("As a flag: --without {}", each.name))) {
            Preset changes;
            changes.shot.without = Without::exactly(look);
            director_->change(changes);
        }
    }
}

}  // namespace shatterbox
