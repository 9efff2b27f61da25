#include "render/piece_painter.hpp"

#include <algorithm>
#include <numbers>

#include "render/depth_order.hpp"

namespace shatterbox {
namespace {

constexpr std::uint8_t kRegionTint = 215;
constexpr double kFullSpeckPixels = 9;
constexpr double kFastSpeckPixels = 18;
constexpr double kMostMirrored = 0.4;
constexpr double kLargestDoubledFragment = 60;  ///< Pixels.
/// Metres: about where the dust behind the plane is, and the dust before it.
constexpr Range kDustDepths{-0.6, 0.8};
constexpr double kFadingDistance = 0.2;  ///< As a Lens has it. Nearer things fade out.

Tier tier_at(double z) {
    if (z < -1e-6) {
        return z < kDustDepths.min ? Tier::FarBehind : Tier::Behind;
    }
    return z < kDustDepths.max ? Tier::InFront : Tier::FarInFront;
}

/// Around its face and, if it has thickness, around the one behind.
std::span<const Vec3> append_corners(const Appearance& shown, std::vector<Vec3>& corners) {
    const std::size_t first = corners.size();
    for (const Vec2 corner : shown.edges->hull) {
        corners.push_back(shown.face(corner));
    }
    for (const Vec2 corner : shown.thickness > 0 ? shown.edges->hull : std::span<const Vec2>()) {
        corners.push_back(shown.face(corner) - shown.normal * shown.thickness);
    }
    return std::span(corners).subspan(first);
}

/// True from a picture's first break until it lets go, when its shards still make it up exactly.
bool is_joined(const Appearance& shown) {
    const Frame::Piece& piece = *shown.piece;
    return (piece.is_waiting || piece.ticks_since_break == 0.0) && piece.front &&
           !piece.front->of_shard && std::ranges::none_of(shown.edges->edges, &Edge::is_old);
}

/// Only a broken edge is smoothed outward, so a card has no more than those to make up for.
double opacity_for_edges(const Card& card, const PieceEdges& edges) {
    double broken = 0;
    for (const Edge& edge : edges.edges) {
        broken += edge.kind == Edge::Kind::Broken ? glm::distance(edge.from, edge.to) : 0;
    }
    const double share = std::min(1.0, broken / std::max(1e-9, perimeter(edges.hull)));
    return 1 / std::lerp(1.0, 1 / card.opacity, share);
}

/// A shard has faded by where it is, and must fade further as its blur reaches nearer the edge.
double opacity_for_reach(const Blur& blur, std::span<const Vec2> pixels,
                         const Viewpoint& viewpoint) {
    constexpr double kOverrun = 0.25;  // Of a trail. A squashed card spreads that much further.
    Bounds blurred;
    for (const Vec2 pixel : pixels) {
        blurred.include(pixel - kOverrun * blur.trail(pixel));
        blurred.include(pixel + (1 + kOverrun) * blur.trail(pixel));
    }
    return viewpoint.left_by_edge(blurred.grown(1.5 * blur.radius)) /
           std::max(1e-9, viewpoint.left_by_edge(bounds_of(pixels)));
}

Easel easel_of(const Card& card) {
    return {Destination::Sheet, card.from_frame, card.opacity, !card.is_speck};
}

}  // namespace

Rgba distinct_colour(int number, std::uint8_t alpha) {
    const auto channel = [&](double third) {
        return static_cast<std::uint8_t>(
            165 + 90 * std::cos(2 * kPi * (number * std::numbers::phi + third / 3)));
    };
    return {channel(0), channel(1), channel(2), alpha};
}

PiecePainter::PiecePainter(const Frame& frame, const Viewpoint& viewpoint,
                           const DrawOptions& options, EdgeCache& edges)
    : frame_(&frame), viewpoint_(&viewpoint), options_(&options) {
    edges.begin_frame();
    pieces_.reserve(frame.pieces.size() + frame.dust.size());
    for (const auto* pieces : {&frame.pieces, &frame.dust}) {
        for (const Frame::Piece& piece : *pieces) {
            Appearance shown = appearance_of(piece, frame, viewpoint, options, edges);
            double nearest = 1;
            for (const Vec2 corner : piece.in_plane ? std::span<const Vec2>() : shown.edges->hull) {
                // A shard leaves the simulation at the usual eye, even if the camera is further
                // back.
                const Vec3 place = shown.face(corner);
                nearest = std::min({nearest, viewpoint.lens().distance(place),
                                    1 - place.z / viewpoint.lens().space().eye.z});
            }
            shown.opacity *= glm::smoothstep(Viewpoint::kNearest, kFadingDistance, nearest);
            if (options.tint_regions && piece.id != 0) {
                shown.tint = distinct_colour(piece.id, kRegionTint);
            }
            if (shown.opacity > 0) {
                pieces_.push_back(shown);
            }
        }
    }
    plan_pieces();
    plan_fragments();
}

// The trail is taken as it is at the middle, and as it changes across the screen from there.
Blur PiecePainter::blur_of(const Appearance& shown) const {
    const Frame::Piece& piece = *shown.piece;
    const bool is_at_rest = piece.in_plane && piece.drift == Vec3(0) && piece.turn == Vec3(0);
    if (!viewpoint_->blurs() || (is_at_rest && !piece.is_whole && !piece.is_slab)) {
        return {};  // Shards that still make up a picture would show their seams.
    }
    constexpr double kMostTurn = 0.7;  // Radians. A straight trail cannot show more.
    const bool is_new = piece.ticks_since_break && !(piece.front && piece.front->of_shard);
    const double ticks = is_new ? std::min(viewpoint_->shutter_ticks(), *piece.ticks_since_break)
                                : viewpoint_->shutter_ticks();
    const Vec3 turn =
        piece.turn * std::min(ticks, kMostTurn / std::max(1e-9, glm::length(piece.turn)));
    // Of an edge-on face, it is the depth and not the face that spreads across the screen.
    const Vec3 sight = glm::normalize(viewpoint_->eye() - shown.middle);
    const double facing = std::max(0.35, glm::dot(shown.normal, sight));
    const double step = 1 / viewpoint_->pixels_per_metre_at(shown.middle);
    std::array<Vec2, 3> pixels{};
    std::array<Vec2, 3> trails{};
    const std::array<Vec3, 3> offsets{Vec3(0), Vec3(step, 0, 0), Vec3(0, step, 0)};
    for (std::size_t i = 0; i < offsets.size(); ++i) {
        const Vec3 offset = offsets[i] - sight * (glm::dot(offsets[i], shown.normal) / facing);
        pixels[i] = viewpoint_->pixel_of(shown.middle + offset);
        trails[i] = viewpoint_->trail(shown.middle + offset,
                                      piece.drift * ticks + glm::cross(turn, offset));
    }
    const auto through = [](const std::array<Vec2, 3>& points) {
        return Affine{points[1] - points[0], points[2] - points[0], points[0]};
    };
    return {through(trails) * through(pixels).inverse(), viewpoint_->defocus(shown.middle)};
}

std::optional<Card> PiecePainter::card_of(const Appearance& shown,
                                          std::span<const Vec2> pixels) const {
    const double largest_speck =
        options_->quality == Quality::Fast ? kFastSpeckPixels : kFullSpeckPixels;
    const Vec2 major =
        unit_or_zero(viewpoint_->pixel_of(
                         shown.face(shown.piece->shape->moments.centroid + shown.edges->major)) -
                     viewpoint_->pixel_of(shown.middle));
    std::optional<Card> card = card_for(pixels, major, blur_of(shown), viewpoint_->view().size,
                                        options_->look.smooth_edges ? largest_speck : 0);
    if (card && card->taps > 0) {
        card->opacity = opacity_for_edges(*card, *shown.edges);
        if (shown.piece->ticks_since_break) {
            card->opacity *= opacity_for_reach(card->blur, pixels, *viewpoint_);
        }
    }
    return card;
}

void PiecePainter::plan_pieces() {
    std::size_t corner_count = 0;
    for (const Appearance& shown : pieces_) {
        corner_count += 2 * shown.edges->hull.size();
    }
    std::vector<Vec3> all_corners;
    all_corners.reserve(corner_count);  // The facets point into it.
    std::vector<Vec2> pixels;
    std::vector<Facet> facets;
    std::vector<std::pair<const Appearance*, Card>> loose;
    Bounds plane_bounds;
    for (const Appearance& shown : pieces_) {
        const std::span<const Vec3> corners = append_corners(shown, all_corners);
        if (std::ranges::any_of(corners, [&](Vec3 corner) {
                return viewpoint_->lens().distance(corner) < kAtTheEye;
            })) {
            // It can have no card. OpenGL clips what is in the plane, and all else has faded.
            if (shown.piece->in_plane && viewpoint_->lens().distance(shown.middle) > kAtTheEye) {
                in_plane_.push_back(&shown);
                lit_bounds_.include(Bounds{Vec2(0), viewpoint_->view().size});
            }
            continue;
        }
        pixels.clear();
        for (const Vec3 corner : corners) {
            pixels.push_back(viewpoint_->pixel_of(corner));
        }
        const std::optional<Card> card = card_of(shown, pixels);
        if (!card) {
            continue;
        }
        const Bounds seen = bounds_of(card->corners);
        if (shown.is_lit() || !shown.piece->is_whole || shown.piece->damage) {
            lit_bounds_.include(seen);
        }
        if (!shown.piece->in_plane) {
            loose.emplace_back(&shown, *card);
            facets.push_back(
                {shown.middle, shown.normal, shown.thickness / 2 + 1e-3,
                 corners.first(shown.edges->hull.size()), bounds_of(pixels),
                 viewpoint_->lens().distance(shown.middle),
                 static_cast<int>(tier_at(shown.middle.z)),
                 std::ranges::all_of(corners, [](Vec3 corner) { return corner.z < 0; })});
            continue;
        }
        plane_bounds.include(seen);
        if (card->taps > 0) {
            cards_.push_back(*card);
            subjects_.push_back({.piece = &shown});
        } else {
            in_plane_.push_back(&shown);
        }
    }
    for (Facet& facet : facets) {
        facet.keeps_tier = facet.keeps_tier && facet.seen.overlaps(plane_bounds);
    }
    for (const std::size_t index : back_to_front(facets)) {
        cards_.push_back(loose[index].second);
        subjects_.push_back({static_cast<Tier>(facets[index].tier), loose[index].first});
    }
}

void PiecePainter::plan_fragments() {
    const double largest_doubled = options_->look.smooth_edges ? kLargestDoubledFragment : 0;
    std::vector<Vec2> pixels;
    for (const Frame::Fragment& fragment : frame_->fragments) {
        const Frame::FragmentPatch& patch = fragment.patch;
        const Vec3 middle(fragment.placement(patch.mesh->centre(patch.triangle)), 0);
        if (viewpoint_->lens().distance(middle) < kFadingDistance) {
            continue;
        }
        const Projective to_pixels = viewpoint_->pixels_of(Sheet::in_plane(fragment.placement));
        pixels.clear();
        for (const int triangle : patch.mesh->drawn[patch.triangle]) {
            for (const Vec2 corner : patch.mesh->picture.triangles.triangle(triangle)) {
                pixels.push_back(to_pixels(corner));
            }
        }
        Blur blur;
        if (viewpoint_->blurs()) {
            blur.trail.origin =
                viewpoint_->trail(middle, Vec3(fragment.drift * viewpoint_->shutter_ticks(), 0));
        }
        if (const auto card =
                card_for(pixels, {}, blur, viewpoint_->view().size, largest_doubled)) {
            cards_.push_back(*card);
            subjects_.push_back({.fragment = &fragment});
        }
    }
}

void PiecePainter::paint(SpriteBatch& sprites, ShardBatch& shards, CardSheet& sheet) {
    // A broken side may be inside a picture that still holds together, so the others go over it.
    for (const Appearance* shown : in_plane_) {
        ShardPainter(shards, *frame_, *viewpoint_, *options_, *shown, {}).paint_sides(true);
    }
    for (const Appearance* shown : in_plane_) {
        ShardPainter painter(shards, *frame_, *viewpoint_, *options_, *shown, {});
        painter.paint_sides(false);
        if (shown->clarity > 0) {
            painter.paint_bend();
        }
        const Projective to_pixels = viewpoint_->pixels_of(shown->face);
        const auto is_behind_eye = [&](const Segment& edge) {
            return to_pixels.divisor(edge.from) <= 0;
        };
        // A sprite cannot be clipped at the eye.
        if (shown->is_lit() ||
            std::ranges::any_of(shown->piece->shape->mesh.boundary, is_behind_eye)) {
            painter.paint_face();
        } else {
            sprites.add(shown->piece->object, shown->piece->shape->mesh, to_pixels,
                        {shown->tint, shown->opacity}, is_joined(*shown));
        }
        painter.paint_marks();
    }
    if (cards_.empty()) {
        return;
    }
    sheet.pack(cards_, Pixel(viewpoint_->view().size));
    for (std::size_t i = 0; i < cards_.size(); ++i) {
        const Subject& subject = subjects_[i];
        const Easel easel = easel_of(cards_[i]);
        if (const Frame::Fragment* fragment = subject.fragment) {
            shards.paint_within(cards_[i].box, fragment->patch.object, [&] {
                paint_fragment(shards, *fragment,
                               viewpoint_->pixels_of(Sheet::in_plane(fragment->placement)), easel);
            });
            continue;
        }
        ShardPainter painter(shards, *frame_, *viewpoint_, *options_, *subject.piece, easel);
        shards.paint_within(cards_[i].box, subject.piece->piece->object, [&] {
            painter.paint_sides();
            painter.paint_face();
            painter.paint_marks();
        });
    }
}

void PiecePainter::queue(CardSheet& sheet, Tier tier) const {
    for (std::size_t i = 0; i < cards_.size(); ++i) {
        if (subjects_[i].tier == tier) {
            sheet.add(cards_[i]);
        }
    }
}

Bounds PiecePainter::queue_glass(CardSheet& sheet, Tier first, Tier last) const {
    Bounds shows;
    for (std::size_t i = 0; i < cards_.size(); ++i) {
        const auto& [tier, piece, fragment] = subjects_[i];
        if (tier >= first && tier <= last && piece != nullptr && piece->clarity > 0 &&
            !cards_[i].is_speck) {
            std::array<Vec2, 4> bends{};
            for (std::size_t corner = 0; corner < bends.size(); ++corner) {
                bends[corner] = piece->bend_at(cards_[i].corners[corner], *viewpoint_);
                shows.include(cards_[i].corners[corner] + bends[corner]);
            }
            const double tilt = 1 - std::abs(piece->normal.z);
            const double share = options_->look.glint && piece->clarity >= 1
                                     ? std::min(kMostMirrored, 0.12 * piece->loosened + tilt)
                                     : 0;
            sheet.add(cards_[i], bends, {0.6 * Vec2(piece->normal + piece->warp), share});
            shows.include(share > 0 ? Bounds{Vec2(0), viewpoint_->view().size} : Bounds());
        }
    }
    return shows;
}

}  // namespace shatterbox
