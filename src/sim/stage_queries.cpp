#include <algorithm>
#include <stdexcept>

#include "sim/stage.hpp"

namespace shatterbox {
namespace {

/// Out of the plane, a side counts as the pixel that it is the side of: it may be most of what
/// shows.
std::optional<Pixel> pixel_seen_at(const Piece& piece, Vec2 point, double progress) {
    // Pixels. A point on a pixel's edge, as an image's centre often is, must not flip sides with
    // rounding.
    constexpr double kEdgeBias = 1e-6;
    constexpr int kLayers = 4;
    const Projective placement = piece.placement_at(progress);
    Vec2 to_back(0);
    if (piece.loose) {
        const Vec2 middle = piece.loose->space.see(piece.loose->plate.position);
        to_back = 2.0 * (middle - piece.placement(piece.shape->moments.centroid));
    }
    for (int layer = 0; layer <= (piece.loose ? kLayers : 0); ++layer) {
        const Pixel pixel =
            pixel_at(placement.unapply(point - to_back * (1.0 * layer / kLayers)) + kEdgeBias);
        if (piece.shape->is_solid_at(pixel)) {
            return pixel;
        }
    }
    return std::nullopt;
}

}  // namespace

std::vector<const Piece*> Stage::pieces_by_id() const {
    std::vector<const Piece*> sorted;
    sorted.reserve(pieces().size());
    for (const Piece& piece : pieces()) {
        sorted.push_back(&piece);
    }
    std::ranges::sort(sorted, {}, &Piece::id);
    return sorted;
}

std::optional<std::size_t> Stage::find_piece(int id) const {
    const std::span<const Piece> all = pieces();
    const auto found = std::ranges::find(all, id, &Piece::id);
    return found != all.end() ? std::optional<std::size_t>(found - all.begin()) : std::nullopt;
}

std::size_t Stage::index_of(int id, std::optional<int> object) const {
    const std::span<const Piece> all = pieces();
    for (const std::size_t index :
         object ? pieces_of(*object) : std::views::iota(std::size_t{0}, all.size())) {
        if (all[index].id == id) {
            return index;
        }
    }
    throw std::logic_error("a piece that is gone was used");
}

std::optional<int> Stage::find_object(std::string_view name) const {
    return names_.find(std::string(name));
}

std::ranges::iota_view<std::size_t, std::size_t> Stage::pieces_of(int object) const {
    const std::span<const Piece> all = pieces();
    const auto [first, last] = std::ranges::equal_range(all, object, {}, &Piece::object);
    return std::views::iota(static_cast<std::size_t>(first - all.begin()),
                            static_cast<std::size_t>(last - all.begin()));
}

std::optional<std::size_t> Stage::find_whole(int object) const {
    const auto own = pieces_of(object);
    return !own.empty() && pieces()[own.front()].is_whole() ? std::optional(own.front())
                                                            : std::nullopt;
}

double Stage::size_of(const Placed& placed) const {
    return std::sqrt(static_cast<double>(placed.shape->moments.area)) *
           object_of(placed).definition().metres_per_pixel();
}

bool Stage::is_fuse_lit() const {
    return std::ranges::any_of(objects(),
                               [](const Object& object) { return object.charge.fuse > 0; }) ||
           std::ranges::any_of(
               joints(), [](const Joint& joint) { return joint.parting && joint.parting->burns; });
}

bool Stage::in_motion() const {
    return !dust().empty() || is_fuse_lit() || is_straining() || tick_ <= strained_at_ ||
           std::ranges::any_of(joints(),
                               [](const Joint& joint) { return joint.parting.has_value(); }) ||
           std::ranges::any_of(pieces(),
                               [](const Piece& piece) { return piece.awake || piece.release; }) ||
           std::ranges::any_of(fragments().live(),
                               [this](const Fragment& f) { return !objects()[f.object].frozen; }) ||
           (!halt_cause_ && rubble_.is_stale(*this));
}

Hit Stage::nearest_hit(std::size_t index, Vec2 point) const {
    const Piece& piece = pieces()[index];
    return {index, nearest_pixel(piece.shape->solid, piece.placement.unapply(point))};
}

std::optional<Hit> Stage::hit_test(Vec2 point, double progress) const {
    std::optional<Hit> nearest;
    double nearest_z = 0;
    for (std::size_t index = pieces().size(); index-- > 0;) {
        const Piece& piece = pieces()[index];
        const double z = piece.loose ? piece.loose->plate.position.z : 0;
        if (nearest && z <= nearest_z) {
            continue;
        }
        if (const std::optional<Pixel> pixel = pixel_seen_at(piece, point, progress)) {
            nearest = {index, *pixel};
            nearest_z = z;
        }
    }
    return nearest;
}

std::optional<Hit> Stage::hit_near(Vec2 point, double progress, double slack) const {
    std::optional<Hit> nearest = hit_test(point, progress);
    if (nearest) {
        return nearest;
    }
    for (std::size_t index = 0; index < pieces().size(); ++index) {
        const Piece& piece = pieces()[index];
        if (piece.loose) {
            continue;
        }
        const Vec2 in_image = piece.placement_at(progress).unapply(point);
        const auto metres_to = [&](Vec2 other) {
            return glm::distance(in_image, other) *
                   object_of(piece).definition().metres_per_pixel();
        };
        const PixelBox& box = piece.shape->box;
        if (metres_to(glm::clamp(in_image, Vec2(box.min), Vec2(box.max))) < slack) {
            const Pixel pixel = nearest_pixel(piece.shape->solid, in_image);
            if (const double distance = metres_to(centre_of(pixel)); distance < slack) {
                slack = distance;
                nearest = {index, pixel};
            }
        }
    }
    return nearest;
}

}  // namespace shatterbox
