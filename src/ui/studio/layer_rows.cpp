#include "ui/studio/layer_rows.hpp"

#include <fmt/core.h>

#include "platform/names.hpp"
#include "record/layers.hpp"
#include "record/played_scene.hpp"
#include "ui/widgets/rows.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {
namespace {

constexpr const char* kRoleHelp =
    "What this layer does: it breaks, it stays whole, or it is hidden until the others break, and "
    "then shows behind them. At least one layer breaks.";

std::string caption_of(const Sprite& sprite) {
    constexpr std::size_t kLongest = 60;  // Bytes.
    if (sprite.is_text()) {
        return "\"" + shortened(Lettering::of_source(sprite.source()).words, kLongest) + "\"";
    }
    return sprite.has_file() ? std::filesystem::path(sprite.source()).filename().string()
                             : stem_of(sprite);
}

/// The scene that `change` gives replaces the director's, and the layer that it leaves in its index
/// is selected.
template <class Change>
void change_layer(Director& director, std::size_t index, Change change) {
    director.revise(change(director.scene(), index));
    director.select_layer(index);
}

void draw_layer(Director& director, std::size_t index) {
    const SceneObject layer = director.scene().objects[index];
    const float list_width = em(7.6F);
    ImGui::PushID(static_cast<int>(index));
    if (lit_button("##layer", index == director.layer(), {-list_width - em(0.2F), 0})) {
        director.select_layer(index);
        director.tool = FrameTool::Move;
    }
    name_item(fmt::format("Layer {}", index + 1));
    tooltip("Select this layer. The top of the list is the front.");
    const Bounds box = item_bounds(0);
    const std::string caption = caption_of(*layer.sprite);
    note_letters(caption);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(to_imgui(box.min), to_imgui(box.max - Vec2(em(0.3F), 0)), true);
    list.AddText(to_imgui(box.min + from_imgui(ImGui::GetStyle().FramePadding)),
                 to_imgui(index == director.layer() ? kInk : kText), caption.c_str());
    list.PopClipRect();
    ImGui::SameLine(0, em(0.2F));
    // All but a revealed layer are printed on a fill, and break with it.
    const char* whole = has_fill(director.take()) ? "On the fill" : "Stays whole";
    if (const std::optional<int> role = choice_list("##role", {"Breaks", whole, "Is revealed"},
                                                    static_cast<int>(layer.role), -1)) {
        change_layer(director, index, [&](const Scene& scene, std::size_t& at) {
            return with_role(scene, at, static_cast<LayerRole>(*role));
        });
    }
    name_item(fmt::format("Role {}", index + 1));
    tooltip(kRoleHelp);
    ImGui::PopID();
}

void draw_layer_buttons(Director& director) {
    const ImVec2 size(share_of_row(4), 0);
    const auto pressed = [&](const char* label, bool can, std::string_view help) {
        ImGui::BeginDisabled(!can);
        const bool was = lit_button(label, false, size);
        ImGui::EndDisabled();
        tooltip(help);
        return was;
    };
    const std::size_t count = director.scene().objects.size();
    const auto move_to = [&](std::size_t other) {
        change_layer(director, director.layer(), [other](const Scene& scene, std::size_t& at) {
            return with_layer_order(scene, at, other);
        });
    };
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    if (pressed("Raise", director.layer() + 1 < count, "Bring the selected layer forward.")) {
        move_to(director.layer() + 1);
    }
    ImGui::SameLine();
    if (pressed("Lower", director.layer() > 0, "Send the selected layer backward.")) {
        move_to(director.layer() - 1);
    }
    ImGui::SameLine();
    if (pressed("Cover", true, "Make the selected layer fill the frame.")) {
        director.revise(with_frame_filled(director.scene(), director.layer()));
    }
    ImGui::SameLine();
    if (pressed("Delete", count > 1, "Remove the selected layer.")) {
        change_layer(director, director.layer(), without_layer);
    }
    ImGui::PopStyleVar();
}

/// The new layer is selected, ready to be moved. The director outlives the load, or that is
/// dropped.
FileActions::UsePicture adding_to(Director& director) {
    return [&director](Scene scene, std::shared_ptr<const Sprite> sprite) {
        if (!director.has_composition()) {
            return scene;
        }
        std::size_t index = 0;
        scene = with_layer(std::move(scene), index, std::move(sprite));
        director.select_layer(index);
        director.tool = FrameTool::Move;
        return scene;
    };
}

}  // namespace

void draw_layer_rows(Director& director, FileActions& files) {
    const ImVec2 half(share_of_row(2), 0);
    if (lit_button("Add text", false, half)) {
        constexpr int kFramesToFocus = 4;
        director.frames_to_words = kFramesToFocus;
        files.load_picture(Lettering{"Your text"}.source(), adding_to(director));
    }
    tooltip("Add words as a layer of their own, such as a tagline that stays whole.");
    ImGui::SameLine();
    if (lit_button("Add a picture...", false, half)) {
        files.choose_picture("Add a picture or a video as a layer", adding_to(director));
    }
    tooltip("Add a picture or a video as a layer of its own.");
    if (!director.scene().is_layered) {
        return;
    }
    for (std::size_t index = director.scene().objects.size(); index-- > 0;) {
        draw_layer(director, index);
    }
    draw_layer_buttons(director);
}

std::optional<PictureOptions> playing_rows(const Sprite& picture, const char* start_label) {
    const Extraction& source = picture.extraction();
    PictureOptions options = source.options;
    bool is_changed = source.frames > 1 &&
                      checkbox("Play the animation", options.animates,
                               "Otherwise one frame of it stands still.\nAs a flag: --animate");
    if (is_changed) {
        options.frame.reset();
    }
    if (source.video) {
        const double last =
            source.video->seconds > 0 ? source.video->seconds - 0.1 : kVideoStart.max;
        is_changed =
            typed_number(start_label, options.start, {-kLongestClipSeconds, std::max(0.0, last)},
                         "%.2f s",
                         "The second of the video at which it begins. Below 0, it waits on its "
                         "first frame.\nAs a flag: --start") ||
            is_changed;
    }
    return is_changed ? std::optional(options) : std::nullopt;
}

}  // namespace shatterbox
