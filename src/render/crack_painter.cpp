#include <algorithm>

#include "fracture/crack_lines.hpp"
#include "render/shard_painter.hpp"

namespace shatterbox {
namespace {

constexpr double kCrackHairs = 3;  ///< How far a crack's marks reach from its line.
constexpr double kBevelHairs = 1.6;
constexpr double kChipHairs = 10;  ///< How much further they reach in the roughest material.
constexpr double kGlowHairs = 7;
/// Cracks fade on a shard that is narrower than this, which they would otherwise blacken.
constexpr double kRoomyHairs = 8;
constexpr double kMostOverrun = 6;      ///< Pixels of the image by which a rim reads past its ends.
constexpr double kOutlineBevel = 0.55;  ///< Its strength. It follows the outline only roughly.
constexpr double kLeastBitten = 0.5;    ///< Of ruggedness.

constexpr double kOpeningLead = 0.14;  ///< Of a front's reach: a crack widens over this much.
constexpr double kTipMetres = 0.4;     ///< The same, for a crack that stays in its piece.
constexpr double kLeastAtTip = 0.45;
constexpr double kShallowOpening = 0.55;
constexpr double kCrushMetres = 0.5;
constexpr double kMostCrushShare = 0.2;  ///< Of the picture's shorter side.

/// How far along an edge the line that halves its corner goes, for each step in from it.
double slide_at(Vec2 arriving, Vec2 leaving, double area) {
    return std::clamp(std::copysign(1.0, area) * cross(arriving, leaving) /
                          std::max(1e-3, 1 + glm::dot(arriving, leaving)),
                      -1.5, 40.0);
}

/// What a convex polygon has where dot(point, `way`) is at most `limit`.
Ring clipped(const Ring& ring, Vec2 way, double limit) {
    Ring kept;
    keep_above(
        ring, [&](Vec2 point) { return limit - glm::dot(point, way); },
        [](Vec2 from, Vec2 to, double share) { return glm::mix(from, to, share); }, kept);
    return kept;
}

}  // namespace

ShardPainter::Opening ShardPainter::opening_of(const Edge& edge) const {
    const CrackFront* front = shown_->piece->front.get();
    if (edge.kind != Edge::Kind::Broken) {
        return {0, 0};
    }
    if (front == nullptr || edge.is_old || shown_->piece->ticks_since_break ||
        front->end == front->start) {
        return {1, 1};
    }
    const double time = crack_time(*frame_, front->start);
    return {front->lead(edge.from, time) / kOpeningLead, front->lead(edge.to, time) / kOpeningLead};
}

// Each piece draws its own half of a crack, mitred into its corners, so the halves leave no gaps.
void ShardPainter::paint_rim(std::span<const Edge> edges, std::uint32_t index, Opening opening,
                             double bevel) {
    const Edge& edge = edges[index];
    const SeenEdge seen = see(edge);
    if (seen.length < 1e-3 || (bevel <= 0 && std::max(opening[0], opening[1]) <= 0)) {
        return;
    }
    const double pixels_per_metre = viewpoint_->pixels_per_metre_at(shown_->middle);
    const double hair_pixels = viewpoint_->hair_pixels_at(shown_->middle);
    const double hair =
        seen.across * hair_pixels / (pixels_per_metre * shown_->object->metres_per_pixel);
    const double crack = (common_.marks.b > 0 ? kGlowHairs : kCrackHairs) *
                         (common_.marks.r + common_.marks.b > 0 ? options_->optics.crack_width : 0);
    const double ruggedness = edge.kind == Edge::Kind::Broken ? ruggedness_of(*shown_->object) : 0;
    const double hairs = std::max(kBevelHairs, crack) + kChipHairs * viewpoint_->chip_size() *
                                                            ruggedness * ruggedness * (0.5 + bevel);
    const std::array slides{slide_at(see(edges[edge.before]).way, seen.way, area_),
                            slide_at(seen.way, see(edges[edge.after]).way, area_)};
    const double depth =
        std::min({hairs * hair + 0.5, 0.5 * shown_->edges->width * seen.across + 0.5,
                  seen.length / std::max(1e-6, slides[0] + slides[1])});
    // Outside an outline, which is only near the picture's own, the picture's alpha ends the rim.
    const bool is_outline = edge.kind == Edge::Kind::Outline;
    const double outset =
        (options_->look.smooth_edges ? kFeather : 0) + (is_outline ? seen.across : 0);
    const Vec3 outward = outward_of(edge);
    const double along_grain =
        std::abs(glm::dot(unit_or_zero(edge.to - edge.from), shown_->edges->major));
    // One that an earlier hit made would seem to heal if it faded.
    const double room =
        edge.is_old ? 1 : std::min(1.0, shown_->edges->width * seen.across / (kRoomyHairs * hair));
    Triangles<ShardVertex>& rims = triangles(Part::Rim);
    for (const auto& [end, inset] :
         {std::pair(0, -outset), std::pair(1, -outset), std::pair(1, depth), std::pair(0, depth)}) {
        const double slide = (inset < 0 ? std::min(5.0, slides[end]) : slides[end]) * inset;
        const double along = end == 0 ? slide : seen.length - slide;
        const double overrun = kMostOverrun / glm::distance(edge.from, edge.to);
        const double share = std::clamp(along / seen.length, -overrun, 1 + overrun);
        const double in_image =
            std::clamp(inset / seen.across, is_outline ? -4 : -0.3, shown_->edges->width);
        ShardVertex& vertex = rims.vertices.emplace_back(
            vertex_at(glm::mix(edge.from, edge.to, share) + seen.inward_in_image * in_image));
        vertex.position = seen.from + seen.way * along + seen.inward * inset;
        vertex.tangent = outward;
        vertex.strip = {inset / hair, 1 / hair, std::lerp(opening[0], opening[1], share),
                        int{edge.kind == Edge::Kind::Broken} - int{is_outline}};
        vertex.marks.r = channel_level(room * common_.marks.r / 255);
        vertex.marks.g = channel_level(is_outline ? kOutlineBevel * bevel : bevel);
        vertex.marks.a = channel_level(along_grain);
        vertex.reach = static_cast<float>(std::max(0.0, depth - 0.5) / hair);
    }
    rims.close(4);
    // Where no side lies beyond it, a rough edge is bitten into. Beside the picture's outline, that
    // could leave a hole.
    const bool meets_outline = edge.before == index || edge.after == index;
    if (easel_.destination == Destination::Sheet && !meets_outline && bevel > 0 &&
        ruggedness > kLeastBitten && options_->quality == Quality::Full && shown_->thickness > 0 &&
        glm::dot(outward, viewpoint_->eye() - Vec3(rims.vertices.back().place)) < 0) {
        Triangles<ShardVertex>& bites = triangles(Part::Bite);
        std::ranges::copy(std::span(rims.vertices).last(4), std::back_inserter(bites.vertices));
        bites.close(4);
    }
}

void ShardPainter::paint_crack(const Crack& crack) {
    const double now = crack_time(*frame_, crack.start - 1);
    const double share =
        now >= crack.end ? 1 : (now - crack.start) / std::max(1e-3, crack.end - crack.start);
    Polyline path = stretch_of(crack.path, 0, share * length_of(crack.path));
    const PixelBox& box = shown_->piece->shape->box;
    for (Vec2& point : path) {  // A crack ends just past its piece.
        point = glm::clamp(point, Vec2(box.min), Vec2(box.max));
    }
    const double length = length_of(path);
    const double taper =
        std::min(kTipMetres / shown_->object->metres_per_pixel, 0.5 * length_of(crack.path) + 1);
    const auto opening_at = [&](double along) {
        return (kLeastAtTip + (length - along) / taper) * (crack.is_through ? 1 : kShallowOpening);
    };
    std::vector<Edge> half;
    for (const bool is_back : {false, true}) {
        half.clear();
        double along = 0;
        for (std::uint32_t i = 0; i + 1 < path.size(); ++i) {
            const auto last = static_cast<std::uint32_t>(path.size() - 2);
            half.push_back({path[i], path[i + 1], Edge::Kind::Broken, false, std::max(i, 1U) - 1,
                            std::min(i + 1, last), along});
            along += glm::distance(path[i], path[i + 1]);
        }
        for (std::uint32_t i = 0; i < half.size(); ++i) {
            const double start = half[i].along;
            const double end = start + glm::distance(half[i].from, half[i].to);
            paint_rim(half, i,
                      {opening_at(is_back ? length - start : start),
                       opening_at(is_back ? length - end : end)},
                      0);
        }
        std::ranges::reverse(path);
    }
}

void ShardPainter::paint_crush(const Dent& dent, double start) {
    const Vec2 size(shown_->object->picture->size());
    const double radius =
        std::sqrt(dent.power) * std::min(kCrushMetres / shown_->object->metres_per_pixel,
                                         kMostCrushShare * std::min(size.x, size.y));
    const Shape& shape = *shown_->piece->shape;
    if (!Bounds{dent.centre - radius, dent.centre + radius}.overlaps(
            {Vec2(shape.box.min), Vec2(shape.box.max)})) {
        return;
    }
    const double grown = std::clamp(crack_time(*frame_, start) - start, 0.3, 1.0);
    Triangles<ShardVertex>& crushes = triangles(Part::Crush);
    for (std::size_t i = 0; i < shape.mesh.corners.size(); i += 3) {
        Ring part{shape.mesh.corners[i], shape.mesh.corners[i + 1], shape.mesh.corners[i + 2]};
        for (const Vec2 way : {Vec2(1, 0), Vec2(0, 1), Vec2(-1, 0), Vec2(0, -1)}) {
            part = clipped(part, way, glm::dot(dent.centre, way) + radius);
        }
        for (const Vec2 corner : part) {
            ShardVertex& vertex = crushes.vertices.emplace_back(vertex_at(corner));
            vertex.strip = {(corner - dent.centre) / radius, grown,
                            glm::fract(dent.centre.x * 0.137)};
            vertex.opacity *= static_cast<float>(shown_->crushed);
        }
        crushes.close(static_cast<std::uint32_t>(part.size()));
    }
}

void ShardPainter::paint_marks() {
    const Frame::Piece& piece = *shown_->piece;
    const std::vector<Edge>& edges = shown_->edges->edges;
    const bool has_rims = shown_->cracks + shown_->bevel + shown_->glow > 0 && easel_.is_fine;
    for (std::uint32_t index = 0; has_rims && index < edges.size(); ++index) {
        const Opening opening = opening_of(edges[index]);
        // A pane's own edge always shows. A crack has no bevel until it has opened.
        const bool is_broken = edges[index].kind == Edge::Kind::Broken;
        const bool is_closed = is_broken && piece.is_waiting && !edges[index].is_old;
        const double own = !is_broken && shown_->clarity >= 1 ? 1 : shown_->bevel;
        // An outline has many short edges, and only a faint bevel.
        const bool is_spared = options_->quality == Quality::Fast && shown_->clarity < 1 &&
                               edges[index].kind == Edge::Kind::Outline;
        paint_rim(edges, index, opening, is_closed || is_spared ? 0 : own);
    }
    const bool has_crushes = options_->look.lit_edges &&
                             !shown_->object->picture->shows_its_pixels() && shown_->crushed > 0;
    const std::span<const Dent> crushes =
        piece.front ? piece.front->crushes : std::span<const Dent>();
    for (const Dent& dent : has_crushes ? crushes : std::span<const Dent>()) {
        paint_crush(dent, dent.centre == piece.front->strike ? piece.front->start : -1);
    }
    if (!piece.damage) {
        return;
    }
    common_.marks = {255, 0, channel_level(options_->optics.glow ? 1 : 0), 0};
    for (const Crack& crack : piece.damage->cracks) {
        paint_crack(crack);
    }
    for (const Dent& dent : piece.damage->dents) {
        if (has_crushes && std::ranges::count(crushes, dent.centre, &Dent::centre) == 0) {
            paint_crush(dent, -1);
        }
    }
}

}  // namespace shatterbox
