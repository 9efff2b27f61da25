#include "ui/panels/overlays.hpp"

#include "fracture/crack_mask.hpp"
#include "fracture/outline.hpp"
#include "render/renderer.hpp"
#include "ui/widgets/drawing.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {
namespace {

constexpr Rgba kCrackPixel{255, 40, 90, 255};
constexpr Rgba kRawOutline{90, 235, 255, 255};
constexpr Rgba kSimplifiedOutline{255, 232, 80, 255};
constexpr Rgba kPartEdge{10, 14, 24, 230};
constexpr std::uint8_t kPartOpacity = 170;

void draw_parts(const Piece& piece, const Projective& to_screen) {
    int number = piece.id;
    for (const Ring& part : piece.shape->collider.parts) {
        draw_convex(part, to_screen, distinct_colour(number++, kPartOpacity));
        draw_line(part, true, to_screen, kPartEdge, 1);
    }
}

void draw_vertices(const Ring& ring, const Projective& to_screen, Rgba colour) {
    constexpr double kRadius = 2;
    for (const Vec2 vertex : ring) {
        ImGui::GetBackgroundDrawList()->AddRectFilled(to_imgui(to_screen(vertex) - kRadius),
                                                      to_imgui(to_screen(vertex) + kRadius),
                                                      to_imgui(colour));
    }
}

}  // namespace

const Overlays::Traces& Overlays::traces_of(const Piece& piece) {
    const auto [entry, is_new] = traces_.try_emplace(piece.shape);
    if (is_new) {
        entry->second = {trace_outlines(piece.shape->solid),
                         piece.lineage ? cut(piece.shape->solid,
                                             crack_mask(piece.lineage->cracks, piece.shape->box))
                                             .covered
                                       : RunMask()};
    }
    return entry->second;
}

void Overlays::draw(const Stage& stage, const View& view, double progress,
                    const OverlayChoice& choice) {
    std::erase_if(traces_, [](const auto& entry) { return entry.first.expired(); });
    const Affine world_to_screen = view.world_to_screen();
    for (const Piece& piece : stage.pieces()) {
        const Projective to_screen = world_to_screen * piece.placement_at(progress);
        if (choice.convex_parts) {
            draw_parts(piece, to_screen);
        }
        if (choice.crack_mask) {
            draw_mask(traces_of(piece).crack_pixels, to_screen, kCrackPixel);
        }
        if (choice.raw_outline) {
            for (const Ring& ring : traces_of(piece).raw_outlines) {
                draw_line(ring, true, to_screen, kRawOutline, 1.5F);
            }
        }
        if (choice.simplified_outline) {
            for (const Ring& ring : piece.shape->collider.outlines) {
                draw_line(ring, true, to_screen, kSimplifiedOutline, 1.5F);
                draw_vertices(ring, to_screen, kSimplifiedOutline);
            }
        }
    }
}

}  // namespace shatterbox
