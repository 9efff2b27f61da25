#include "ui/studio/preset_strip.hpp"

#include "formats/preset_file.hpp"
#include "formats/sprite_file.hpp"
#include "image/alpha.hpp"
#include "platform/stopwatch.hpp"
#include "record/storyboard.hpp"
#include "render/texels.hpp"
#include "scene/shot_options.hpp"
#include "ui/widgets/control_map.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

constexpr Pixel kCardSize{128, 72};
constexpr int kCardFps = 15;
constexpr int kSmallSide = 220;
constexpr double kWorkMs = 15;  ///< Of each of the window's frames.

constexpr auto kPresets = std::to_array<std::pair<const char*, const char*>>({
    {"sting", "It cracks from one point, holds a beat, and bursts into slow motion."},
    {"title", "Heavy lettering cracks, glows and bursts at the lens."},
    {"glass", "A clear pane before the picture is smashed in slow motion."},
    {"reveal", "Shards fly together, ease in, and hold on the clean picture."},
    {"screen", "Three hits crack a video as it plays, and it falls away to the background."},
    {"transition",
     "The picture fills the frame, and falls away to another picture, or to nothing."},
    {"stinger",
     "For OBS: your logo on a colour flies together, covers the frame, and bursts away."},
    {"snap", "It turns to dust from one side, and blows away within the clip's length."},
    {"pixel", "A sprite dies at 1:1 in its own colours, as a sprite sheet."},
    {"emoji", "A 128 x 128 GIF that loops, under 128 kB."},
});

std::shared_ptr<const Sprite> shrunk(const std::shared_ptr<const Sprite>& sprite) {
    Image image = sampled_texels(sprite->image(), kSmallSide);
    straighten_alpha(image);
    const bool shows = std::ranges::any_of(image.pixels(), [](Rgba pixel) { return pixel.a > 0; });
    return shows ? std::make_shared<const Sprite>("thumbnail", std::move(image))
                 : load_sprite("builtin:logo");
}

Take take_for_card(const std::shared_ptr<const Sprite>& sprite, Preset preset) {
    Shot& shot = preset.shot;
    const bool is_square =
        (shot.size->pixels != Pixel(0) && shot.size->pixels.x == shot.size->pixels.y) ||
        *shot.pixel;
    const Pixel size = is_square ? Pixel(kCardSize.y) : kCardSize;
    // Half the size, so that pixel art looks like pixel art.
    shot.size = FrameSize{*shot.pixel ? size / 2 : size};
    if (*shot.fit == Fit::Native) {
        shot.fit = Fit::Contain;
        shot.zoom = 0.66;
    } else if (*shot.fit == Fit::Contain) {
        shot.zoom = std::max(*shot.zoom, 0.8);
    }
    shot.fps = kCardFps;
    shot.format = ClipFormat::Frames;
    return {studio_scene(sprite, preset)};
}

}  // namespace

PresetStrip::PresetStrip() {
    for (const auto& [name, help] : kPresets) {
        cards_.push_back({as_title(name), help, load_preset(std::string(kBuiltinPrefix) + name)});
    }
}

bool PresetStrip::work_on(Card& card) {
    if (!work_) {
        Take take = take_for_card(small_picture_, card.preset);
        const ClipSpec spec = spec_of(take);
        work_ = std::make_unique<Work>(Work{take, spec, Survey(take, spec)});
    }
    Work& work = *work_;
    if (!work.schedule) {
        if (const EndWatch& watch = work.survey.advance();
            watch.done() || !Schedule::needs_end(work.take)) {
            work.player = std::make_unique<ClipPlayer>(
                work.take, work.spec, work.schedule.emplace(work.take, work.spec, watch.ending()),
                composer_);
        }
        return false;
    }
    const Schedule& schedule = *work.schedule;
    if (std::optional<Image> frame = work.player->shoot(static_cast<int>(work.sources.size()))) {
        work.sources.push_back(*std::move(frame));
    }
    if (std::ssize(work.sources) < schedule.length()) {
        return false;
    }
    // A card that is blank for half its time says little.
    const auto ink_of = [](const Image& image) {
        return std::ranges::count_if(image.pixels(), [](Rgba pixel) { return pixel.a > 60; });
    };
    const auto least_ink = ink_of(work.sources.front()) / 7;
    card.frames.clear();
    for (int frame = 0; frame < schedule.length(); ++frame) {
        if (const Image& image = work.sources[schedule.source_of(frame)];
            ink_of(image) >= least_ink) {
            card.frames.push_back(image);
        }
    }
    card.shown = 0;
    work_.reset();
    return true;
}

void PresetStrip::update(const Director& director) {
    const Scene& scene = director.scene();
    const std::vector<SceneObject> subjects = subjects_of(scene);
    std::shared_ptr<const Sprite> picture =
        subjects.empty() ? picture_ : subjects.front().picture(scene.settings);
    picture = picture ? picture : load_sprite("builtin:logo");
    if (std::exchange(picture_, picture) != picture) {
        small_picture_ = shrunk(picture);
        work_.reset();
        next_card_ = 0;
    }
    for (const Stopwatch spent; next_card_ < cards_.size() && spent.milliseconds() < kWorkMs;) {
        next_card_ += work_on(cards_[next_card_]) ? 1 : 0;
    }
}

const PresetStrip::Card* PresetStrip::nearest_card(const Scene& scene) const {
    const auto likeness = [&](const Card& card) {
        const Settings& own = card.preset.settings;
        int shared = 0;
        for (const SettingSpec& spec : setting_specs()) {
            if (own.has(spec.id)) {
                shared +=
                    scene.settings.has(spec.id) && scene.settings[spec.id] == own[spec.id] ? 2 : -1;
            }
        }
        return shared;
    };
    const Card& nearest = *std::ranges::max_element(cards_, {}, likeness);
    return likeness(nearest) > 0 ? &nearest : nullptr;
}

// What the player has chosen of these options is for where the clip goes, whatever is in it.
Preset PresetStrip::with_choices(Preset preset, const Scene& scene) {
    const Card* before = nearest_card(scene);
    const auto is_chosen = [&](const ShotOption& option) {
        return option.text(scene.shot) !=
               option.text(before != nullptr ? before->preset.shot : Shot());
    };
    for (const std::string_view key : {"fps", "mute", "loudness"}) {
        if (const ShotOption& option = shot_option(key);
            !option.given(preset.shot) && is_chosen(option)) {
            option.copy(preset.shot, scene.shot);
        }
    }
    if (is_chosen(shot_option("size"))) {
        set_aside_.size = scene.shot.size;
    }
    const bool needs_its_size = *preset.shot.pixel || preset.shot.max_bytes.given();
    if (set_aside_.size.given() && !needs_its_size) {
        preset.shot.size = std::exchange(set_aside_.size, Shot().size);
    }
    // What a picture fell away to comes back with a card in which it falls away again.
    if (set_aside_.background->picture && *preset.shot.fit == Fit::Cover) {
        const auto waiting = std::exchange(set_aside_.background, Shot().background);
        preset.shot.background = scene.shot.background->picture ? scene.shot.background : waiting;
    }
    return preset;
}

void PresetStrip::choose(const Card& card, Director& director) {
    const Preset preset = with_choices(card.preset, director.scene());
    const auto background = director.shot().background;
    Scene scene = director.scene();
    // A whole scene keeps its own settings, but for those of the last card.
    scene.settings = replaced_.over(scene.settings);
    replaced_ = scene.settings.changes_from(preset.settings.over(scene.settings));
    director.revise(with_preset(std::move(scene), preset));
    if (background->picture && !director.shot().background->picture) {
        set_aside_.background = background;
    }
    director.seek(0);
}

bool PresetStrip::draw_card(Card& card, Vec2 size, bool lit) {
    const bool chosen =
        ImGui::InvisibleButton(card.name.c_str(), to_imgui(size + Vec2(0, em(1.3F))));
    name_item(card.name);
    tooltip(card.help);
    const Bounds box{item_bounds(0).min, item_bounds(0).min + size};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(
        to_imgui(box.min), to_imgui(box.max),
        ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_Button : ImGuiCol_FrameBg), em(0.2F));
    if (!card.frames.empty()) {
        const std::size_t index =
            static_cast<std::size_t>(ImGui::GetTime() * kCardFps) % card.frames.size();
        if (std::exchange(card.shown, index + 1) != index + 1) {
            card.picture.set(card.frames[index]);
        }
        const Vec2 half = Vec2(card.picture.size()) * size.y / (2.0 * card.picture.size().y);
        card.picture.draw(list, {box.centre() - half, box.centre() + half},
                          *card.preset.shot.pixel);
    }
    if (lit) {
        list.AddRect(to_imgui(box.min - 1.0), to_imgui(box.max + 1.0), to_imgui(kAccent), em(0.25F),
                     0, 2);
    }
    const float width = ImGui::CalcTextSize(card.name.c_str()).x;
    if (width < size.x + em(0.55F)) {
        note_letters(card.name);
        list.AddText(to_imgui(glm::floor(Vec2(box.centre().x - width / 2, box.max.y + em(0.25F)))),
                     to_imgui(lit ? kAccent : kText), card.name.c_str());
    }
    return chosen;
}

float PresetStrip::draw(Director& director, Commands& commands, float left) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const float buttons = em(window.x > em(50) ? 9 : 5.5F);
    const float gap = em(window.x > em(50) ? 0.6F : 0.2F);
    const auto count = static_cast<float>(cards_.size());
    const double width =
        std::clamp((window.x - left - buttons - em(1.8F)) / count - gap, 4.0F, em(8.5F));
    begin_dock("Presets", {left, ImGui::GetFrameHeight()}, {window.x - left, 0},
               ImGuiWindowFlags_NoScrollbar);
    const Card* lit = nearest_card(director.scene());
    for (Card& card : cards_) {
        if (draw_card(card, glm::floor(Vec2(kCardSize) * (width / kCardSize.x)), &card == lit) &&
            picture_) {
            choose(card, director);
        }
        ImGui::SameLine(0, gap);
    }
    ImGui::SameLine(ImGui::GetWindowWidth() - buttons - ImGui::GetStyle().WindowPadding.x);
    ImGui::BeginGroup();
    commands.button("Export...", CommandId::ExportClip,
                    {buttons, std::max(ImGui::GetFrameHeight(), static_cast<float>(width * 0.4))},
                    "Choose a format and a place, and write the file", true);
    commands.button("Sandbox", CommandId::Studio, {buttons, 0},
                    "Go back to playing. The clip stays here for you");
    ImGui::EndGroup();
    const float bottom = ImGui::GetWindowPos().y + ImGui::GetWindowHeight();
    ImGui::End();
    return bottom;
}

}  // namespace shatterbox
