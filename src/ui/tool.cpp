#include "ui/tool.hpp"

#include <fmt/core.h>

#include "image/codec.hpp"
#include "platform/embedded.hpp"
#include "ui/theme.hpp"
#include "ui/widgets.hpp"

namespace shatterbox {

Toolbox make_toolbox() {
    Toolbox tools;
    for (const auto make : {make_shatter_tool, make_crumble_tool, make_slice_tool, make_blast_tool,
                            make_throw_tool, make_grab_tool, make_place_tool, make_arrange_tool,
                            make_pin_tool, make_material_tool, make_delete_tool}) {
        std::unique_ptr<Tool> tool = make();
        const std::string path = fmt::format("assets/icons/{}.png", tool->info().icon);
        tools.push_back(
            {std::move(tool), std::make_shared<const Sprite>(
                                  path, decode_image(find_embedded(path).value_or(""), path))});
    }
    return tools;
}

Bounds reach_of_tools(const Workbench& bench) {
    const Bounds world{Vec2(-kWorldReach), Vec2(kWorldReach)};
    const std::shared_ptr<const Level>& level = bench.session.scene().level;
    return level ? level->zone.value_or(world) : world;
}

void highlight_hit(const Workbench& bench, const Pointer& pointer, Rgba colour) {
    if (!pointer.hit) {
        return;
    }
    const Piece& piece = bench.stage().pieces()[pointer.hit->piece];
    for (const Ring& outline : piece.shape->collider.outlines) {
        draw_line(outline, true,
                  pointer.view.world_to_screen() * piece.placement_at(bench.pacer.progress()),
                  colour, 2);
    }
}

void draw_material_choice(Workbench& bench) {
    if (const std::optional<int> chosen =
            list_control("Made of", material_names(), bench.material,
                         "For the material tool, and for pictures that you place, drop or open.")) {
        bench.material = *chosen;
    }
}

}  // namespace shatterbox
