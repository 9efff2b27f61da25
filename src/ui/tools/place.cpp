#include "formats/drawn_shape.hpp"
#include "formats/sprite_file.hpp"
#include "platform/system.hpp"
#include "play/palette.hpp"
#include "ui/tools/palette_pictures.hpp"
#include "ui/tools/tool.hpp"
#include "ui/widgets/control_map.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

constexpr int kColumns = 7;
constexpr Pixel kPlacedSheet{800, 600};

bool overlaps_something(const SceneObject& object, const Stage& stage) {
    constexpr int kSamples = 16;  // Each way.
    constexpr int kSolid = 128;
    const Image& image = object.sprite->image();
    const Affine placement = object.placement();
    const Bounds box{object.centre - object.size() / 2.0, object.centre + object.size() / 2.0};
    for (const Piece& piece : stage.pieces()) {
        if (piece.loose || !piece.world_bounds().overlaps(box)) {
            continue;
        }
        for (int i = 0; i < kSamples * kSamples; ++i) {
            const Vec2 point =
                centre_of({i % kSamples, i / kSamples}) * Vec2(image.size()) / double{kSamples};
            if (image.row(pixel_at(point).y)[pixel_at(point).x].a >= kSolid &&
                contains(piece.shape->solid, pixel_at(piece.placement.unapply(placement(point))))) {
                return true;
            }
        }
    }
    return false;
}

std::string caption_of(const Sprite& sprite, const std::string& source) {
    if (sprite.is_clear()) {
        return "Clear sheet";
    }
    return sprite.is_builtin() ? as_title(stem_of(sprite))
                               : std::filesystem::path(source).filename().string();
}

class PlaceTool : public Tool {
public:
    PlaceTool() { choose("builtin:vase"); }

    void use(ToolContext& context, const Pointer& pointer) override {
        used_in_frame_ = ImGui::GetFrameCount();
        const auto [sprite, thumbnail] =
            pointer.pressed ? pictures_.wait_for(chosen_) : pictures_.find(chosen_);
        if (!sprite || !pointer.over_world) {
            return;
        }
        SceneObject object;
        object.sprite = sprite;
        object.height = height_to_fit(*sprite, {2 * size_, size_});
        const Vec2 half = object.size() / 2.0;
        object.centre =
            glm::min(glm::max(pointer.world, half), context.stage().arena() * Vec2(1, 2) - half);
        object.pinned = pinned_;
        object.material = material_.value_or(context.material);
        if (pointer.pressed) {
            context.act(PlaceAction{object});
            context.select_newest();
        }
        const Vec2 middle = pointer.view.world_to_screen()(object.centre);
        const Vec2 reach = half * pointer.view.pixels_per_metre;
        // What has just been placed is in the way of the next, but that is no news.
        placed_at_ = pointer.pressed || placed_at_ == pointer.screen ? std::optional(pointer.screen)
                                                                     : std::nullopt;
        const bool has_room = pinned_ || placed_at_ || !overlaps_something(object, context.stage());
        draw_picture(*ImGui::GetBackgroundDrawList(), context.thumbnail(thumbnail), half,
                     {middle - reach, middle + reach},
                     has_room ? Rgba{255, 255, 255, 130} : with_alpha(kDanger, 170));
        if (!has_room) {
            draw_warning("No room here: it will be pushed aside", pointer);
        }
    }

    void draw_options(ToolContext& context) override {
        if (const std::optional<int> chosen =
                list_control("Made of", material_names(), material_.value_or(context.material),
                             "Picking a picture picks its natural material.")) {
            (material_ ? *material_ : context.material) = *chosen;
        }
        number_control("Size", size_, {0.3, std::max(6.0, context.stage().arena().y * 2 / 3)},
                       "%.1f m", "How high the next object is.");
        checkbox("Pinned", pinned_, "It hangs where it is put until it is struck.");
        draw_palette(context);
        ImGui::PushTextWrapPos();
        dim_text("To add a picture of your own, drop it on the window or use File > Open.");
        ImGui::PopTextWrapPos();
    }

    [[nodiscard]] bool busy() const override {
        return pictures_.loading() && used_in_frame_ == ImGui::GetFrameCount();
    }

private:
    void choose(const std::string& source) {
        chosen_ = source;
        material_.reset();
        if (const std::optional<PaletteEntry> entry = source.starts_with(kBuiltinPrefix)
                                                          ? palette_entry(stem_of(source, false))
                                                          : std::nullopt) {
            material_ = material_named(entry->material);
            size_ = entry->size;
        }
    }

    /// The player's own, from this scene and from earlier ones, and then the built-in ones.
    std::vector<std::string> sources(const ToolContext& context) {
        std::vector<std::string> all = context.preferences().pictures;
        for (const Object& object : context.stage().objects()) {
            if (!object.sprite().is_builtin()) {
                const std::string path = full_path(object.sprite().source()).string();
                pictures_.add(path, object.definition().sprite);
                if (std::ranges::count(all, path) == 0) {
                    all.push_back(path);
                }
            }
        }
        for (const std::string& name : builtin_names("assets/sprites/", ".png")) {
            all.push_back(std::string(kBuiltinPrefix) + name);
        }
        all.push_back(sheet_source(kPlacedSheet));
        return all;
    }

    void draw_palette(ToolContext& context) {
        const float side = share_of_row(kColumns);
        int count = 0;
        for (const std::string& source : sources(context)) {
            const auto [sprite, thumbnail] = pictures_.find(source);
            // A built-in picture has its button at once, so that the others do not shift.
            if (!sprite && !source.starts_with(kBuiltinPrefix)) {
                continue;
            }
            if (count % kColumns != 0) {
                ImGui::SameLine();
            }
            ImGui::PushID(count++);
            if (lit_button("##picture", source == chosen_, {side, side})) {
                choose(source);
            }
            name_item(source);
            ImGui::PopID();
            if (!sprite) {
                continue;
            }
            draw_picture(*ImGui::GetWindowDrawList(), context.thumbnail(thumbnail),
                         Vec2(sprite->size()), item_bounds(em(0.2F)), {255, 255, 255, 255});
            tooltip(caption_of(*sprite, source));
        }
    }

    PalettePictures pictures_;
    int used_in_frame_ = -1;
    std::string chosen_;
    std::optional<int> material_;  ///< None for the player's own pictures.
    double size_ = 0;
    std::optional<Vec2> placed_at_;  ///< On the screen, until the mouse moves on.
    bool pinned_ = false;
};

}  // namespace

std::unique_ptr<Tool> make_place_tool() {
    return std::make_unique<PlaceTool>();
}

}  // namespace shatterbox
