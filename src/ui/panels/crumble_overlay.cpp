#include "ui/panels/crumble_overlay.hpp"

#include <map>

#include "ui/widgets/theme.hpp"

namespace shatterbox {
namespace {

void draw_triangle(const CrumbleMesh& mesh, int triangle, const Projective& to_screen) {
    constexpr double kShrink = 0.88;  // The gaps are the mesh's lines.
    const float order = static_cast<float>(triangle) / static_cast<float>(mesh.count());
    const ImU32 colour = ImColor::HSV(1.16F - 0.5F * order, 0.8F, 1 - 0.25F * order, 0.9F);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.PrimReserve(3, 3);
    for (const Vec2 corner : mesh.corners(triangle)) {
        list.PrimVtx(to_imgui(to_screen(glm::mix(mesh.centre(triangle), corner, kShrink))),
                     ImGui::GetFontTexUvWhitePixel(), colour);
    }
}

}  // namespace

void CrumbleOverlay::draw(const Simulation& simulation, std::optional<int> selected,
                          const View& view, double progress) {
    const Stage& stage = simulation.stage();
    std::map<int, Projective> to_screen;
    for (const Piece& piece : stage.pieces()) {
        to_screen[piece.id] = view.world_to_screen() * piece.placement_at(progress);
    }
    for (const Crumbler::Crumbling& crumbling : simulation.crumbler().crumblings()) {
        for (const CrumbleFront& front : crumbling.fronts) {
            for (int triangle = 0; triangle < front.mesh().count(); ++triangle) {
                if (const auto holder = to_screen.find(front.holder(triangle));
                    holder != to_screen.end()) {
                    draw_triangle(front.mesh(), triangle, holder->second);
                }
            }
        }
    }
    const std::optional<std::size_t> whole =
        selected && !simulation.crumbler().is_playing(*selected) ? stage.find_whole(*selected)
                                                                 : std::nullopt;
    if (!whole) {
        return;
    }
    const Piece& piece = stage.pieces()[*whole];
    const Vec2 point = piece.placement.unapply(frag_point(stage, piece.object, stage.settings()));
    const Settings settings = stage.object_of(piece).resolve(stage.settings());
    if (shape_ != piece.shape || pixel_ != pixel_at(point + 0.25) ||
        size_ != settings[Setting::FragSize] || side_ != settings[Setting::FragSide]) {
        shape_ = piece.shape;
        pixel_ = pixel_at(point + 0.25);
        size_ = settings[Setting::FragSize];
        side_ = settings[Setting::FragSide];
        plan_ = plan_crumble(piece, point, settings);
    }
    for (int triangle = 0; triangle < plan_.count(); ++triangle) {
        draw_triangle(plan_, triangle, to_screen[piece.id]);
    }
}

}  // namespace shatterbox
