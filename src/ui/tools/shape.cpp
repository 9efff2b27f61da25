#include <algorithm>

#include "formats/drawn_shape.hpp"
#include "formats/sprite_file.hpp"
#include "ui/tools/tool.hpp"
#include "ui/widgets/drawing.hpp"
#include "ui/widgets/rows.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {
namespace {

constexpr double kPixelsPerMetre = 100;
constexpr double kThinnest = 0.1;  ///< Metres, as is the next.
constexpr double kLongest = 100;

Ring outline_of(std::string_view form, const Bounds& box, bool flip) {
    constexpr int kSides = 40;
    if (form == "wedge") {
        return {box.min, {box.max.x, box.min.y}, {flip ? box.min.x : box.max.x, box.max.y}};
    }
    Ring disc;
    for (int i = 0; i < kSides; ++i) {
        disc.push_back(box.centre() + direction(2 * kPi * i / kSides) * box.size() / 2.0);
    }
    return form == "box" ? box_ring(box.min, box.max) : disc;
}

/// What its broken edges are like, made a little darker.
Rgba colour_of(const Material& material) {
    const auto face = [](std::uint8_t level) { return channel_level(0.8 * level / 255); };
    const Rgba side = material.bulk.side;
    const bool has_own = side.r + side.g + side.b > 300;
    return has_own ? Rgba{face(side.r), face(side.g), face(side.b), 255} : Rgba{208, 68, 58, 255};
}

class ShapeTool : public Tool {
public:
    void use(ToolContext& context, const Pointer& pointer) override {
        if (!(pointer.held || pointer.released) || !pointer.has_dragged()) {
            return;
        }
        const auto snapped = [&](Vec2 point) {
            const Snap found = snap(context.stage(), {point, point}, {}, pointer.metres(em(0.4F)));
            draw_snap(found, context, pointer);
            return point + found.shift;
        };
        const Vec2 from = snapped(pointer.press_world);
        Vec2 size = glm::clamp(glm::abs(snapped(pointer.world) - from), kThinnest, kLongest);
        const std::string_view form = DrawnShape::kForms.at(form_);
        if ((form == "disc") != ImGui::GetIO().KeyShift) {
            size = Vec2(std::max(size.x, size.y));
        }
        const Vec2 way = glm::step(pointer.press_world, pointer.world) * 2.0 - 1.0;
        const Bounds box{glm::min(from, from + size * way), glm::max(from, from + size * way)};
        const bool flip = form == "wedge" && way.x * way.y < 0;  // Its slope runs along the drag.
        const Ring outline = outline_of(form, box, flip);
        draw_convex(outline, pointer.view.world_to_screen(), with_alpha(colour_, 150));
        draw_line(outline, true, pointer.view.world_to_screen(), kAccent, 1.5F);
        if (pointer.released) {
            place(context, box, flip);
        }
    }

    void draw_options(ToolContext& /*context*/) override {
        form_ = button_row(DrawnShape::kForms, form_).value_or(form_);
        if (const std::optional<int> chosen =
                list_control("Made of", material_names(), material_, "Metal never breaks.")) {
            material_ = *chosen;
            colour_ = colour_of(material_at(material_));
        }
        labelled_row("Colour", "Of the next shape.", [&] { return colour_button(colour_); });
        checkbox("Pinned", pinned_, "It stays where it is drawn until it is struck.");
    }

private:
    void place(ToolContext& context, const Bounds& box, bool flip) const {
        const Vec2 size = box.size();
        const double scale =
            std::min(kPixelsPerMetre, DrawnShape::kLongestSide / std::max(size.x, size.y));
        const Pixel pixels = glm::max(Pixel(glm::round(size * scale)), DrawnShape::kShortestSide);
        SceneObject object;
        object.sprite =
            load_sprite(DrawnShape{static_cast<std::size_t>(form_), pixels, colour_}.source());
        object.centre = box.centre();
        object.height = size.y;
        object.flip = flip;
        object.pinned = pinned_;
        object.material = material_;
        context.act(PlaceAction{std::move(object)});
        context.select_newest();
    }

    int form_ = 0;
    int material_ = material_named("wood");
    Rgba colour_ = colour_of(material_at(material_));
    bool pinned_ = true;
};

}  // namespace

std::unique_ptr<Tool> make_shape_tool() {
    return std::make_unique<ShapeTool>();
}

}  // namespace shatterbox
