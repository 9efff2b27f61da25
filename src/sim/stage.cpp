#include "sim/stage.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_set>
#include <utility>

namespace shatterbox {
namespace {

/// Metres. Far more than anything moves in a step, since collision is not continuous.
constexpr double kWallThickness = 20;
/// Metres above the arena. It has no ceiling: what goes up comes down between the walls.
constexpr double kWallHeight = 200;
/// In choosing what to fade out, a shard this many ticks old counts as half its size.
constexpr double kHalfWorthAge = 10 * kTicksPerSecond;

Ring box_ring(Vec2 min, Vec2 max) {
    return {min, {max.x, min.y}, max, {min.x, max.y}};
}

Surface surface_in(const Settings& settings) {
    return {settings[Setting::Friction], settings[Setting::Bounce]};
}

/// Box2D takes the greater bounce of two surfaces, so the walls leave it to the piece.
Surface wall_surface(const Settings& settings) {
    return {.friction = settings[Setting::Friction], .bounce = 0};
}

BodyDefinition walls_of(Vec2 arena, const Settings& settings) {
    const double top = arena.y + kWallHeight;
    BodyDefinition walls;
    walls.pinned = true;
    walls.surface = wall_surface(settings);
    walls.parts = {box_ring(Vec2(-kWallThickness), {arena.x + kWallThickness, 0}),
                   box_ring(Vec2(-kWallThickness), {0, top}),
                   box_ring({arena.x, -kWallThickness}, {arena.x + kWallThickness, top})};
    return walls;
}

}  // namespace

Stage::Stage(Vec2 arena, const Settings& settings)
    : arena_(arena), settings_(settings), walls_(world_.create(walls_of(arena, settings))) {
    world_.set_gravity(settings[Setting::Gravity]);
}

std::vector<const Piece*> Stage::pieces_by_id() const {
    std::vector<const Piece*> sorted;
    sorted.reserve(pieces_.size());
    for (const Piece& piece : pieces_) {
        sorted.push_back(&piece);
    }
    std::ranges::sort(sorted, {}, &Piece::id);
    return sorted;
}

bool Stage::in_motion() const {
    return !dust_.empty() || std::ranges::any_of(pieces_, &Piece::awake);
}

std::optional<Hit> Stage::hit_test(Vec2 point, double progress) const {
    // Pixels. A point on a pixel's edge, as an image's centre often is, must not flip sides with
    // rounding.
    constexpr double kEdgeBias = 1e-6;
    for (std::size_t index = pieces_.size(); index-- > 0;) {
        const Piece& piece = pieces_[index];
        const Pixel pixel = pixel_at(piece.placement_at(progress).unapply(point) + kEdgeBias);
        if (piece.shape->box.contains(pixel) && contains(piece.shape->solid, pixel)) {
            return Hit{index, pixel};
        }
    }
    return std::nullopt;
}

Surface Stage::surface_of(const Piece& piece) const {
    return surface_in(settings_.over(object_of(piece).material().settings));
}

void Stage::set_settings(const Settings& settings) {
    settings_ = settings;
    world_.set_gravity(settings[Setting::Gravity]);
    world_.set_surface(walls_, wall_surface(settings));
    for (const Piece& piece : pieces_) {
        world_.set_surface(piece.body, surface_of(piece));
    }
}

void Stage::place(const SceneObject& definition) {
    const Object& object = objects_.emplace_back(definition, settings_);
    Piece piece;
    piece.object = static_cast<int>(objects_.size()) - 1;
    piece.shape = object.whole();
    piece.placement = piece.previous_placement = definition.placement();
    piece.pinned = definition.pinned;
    piece.motion = {piece.placement(piece.shape->moments.centroid), definition.angle};
    if (!piece.pinned) {
        piece.motion.velocity = definition.velocity;
        piece.motion.spin = definition.spin;
    }
    initial_area_ += piece.shape->moments.area;
    admit(piece);
    pieces_.push_back(std::move(piece));
}

void Stage::admit(Piece& piece) {
    const Object& object = object_of(piece);
    BodyDefinition body{piece.motion,
                        object.mass_of(*piece.shape),
                        object.inertia_of(*piece.shape),
                        piece.pinned,
                        surface_of(piece),
                        piece.shape->collider.parts};
    const Vec2 scale = object.definition().scale();
    for (Ring& part : body.parts) {
        for (Vec2& vertex : part) {
            vertex = (vertex - piece.shape->moments.centroid) * scale;
        }
    }
    piece.body = world_.create(body);
    piece.id = next_id_++;
    piece.birth_tick = tick_;
    piece.awake = !piece.pinned;
}

void Stage::replace(std::size_t index, std::vector<Piece> successors) {
    world_.destroy(pieces_[index].body);
    for (Piece& successor : successors) {
        admit(successor);
    }
    const auto place = pieces_.erase(pieces_.begin() + static_cast<std::ptrdiff_t>(index));
    pieces_.insert(place, std::make_move_iterator(successors.begin()),
                   std::make_move_iterator(successors.end()));
}

void Stage::add_dust(Dust dust) {
    gone_area_ += dust.shape->moments.area;
    dust_.push_back(std::move(dust));
}

void Stage::remove_if(const std::function<bool(const Piece&)>& doomed) {
    std::erase_if(pieces_, [&](const Piece& piece) {
        if (!doomed(piece)) {
            return false;
        }
        world_.destroy(piece.body);
        add_dust({static_cast<const Placed&>(piece), piece.awake});
        return true;
    });
}

void Stage::thin_out() {
    const std::size_t most = settings_.whole(Setting::MaxPieces);
    if (pieces_.size() <= most) {
        return;
    }
    std::vector<std::pair<double, int>> worth_and_id;
    for (const Piece& piece : pieces_) {
        if (piece.depth > 0) {
            const double side = object_of(piece).definition().metres_per_pixel();
            const double area = static_cast<double>(piece.shape->moments.area) * side * side;
            worth_and_id.emplace_back(area / (1 + (tick_ - piece.birth_tick) / kHalfWorthAge),
                                      piece.id);
        }
    }
    std::ranges::sort(worth_and_id);
    worth_and_id.resize(std::min(worth_and_id.size(), pieces_.size() - most));
    std::unordered_set<int> doomed;
    for (const auto& entry : worth_and_id) {
        doomed.insert(entry.second);
    }
    remove_if([&](const Piece& piece) { return doomed.contains(piece.id); });
}

bool Stage::has_left_arena(const Piece& piece) const {
    const Vec2 at = piece.motion.position;
    const bool never_returns = settings_[Setting::Gravity] <= 0 && at.y > arena_.y + kWallHeight;
    return !piece.pinned && (never_returns || at.y < -kWallThickness / 2 ||
                             std::abs(at.x - arena_.x / 2) > (arena_.x + kWallThickness) / 2);
}

void Stage::step_dust() {
    for (Dust& speck : dust_) {
        ++speck.age;
        speck.previous_placement = speck.placement;
        if (speck.falls) {
            Motion motion = speck.motion;
            motion.velocity.y -= settings_[Setting::Gravity] * kSecondsPerTick;
            motion.position += motion.velocity * kSecondsPerTick;
            motion.position.y = std::max(motion.position.y, std::min(0.0, speck.motion.position.y));
            motion.angle += motion.spin * kSecondsPerTick;
            speck.move(motion, object_of(speck).definition().scale());
        }
    }
    std::erase_if(dust_, [](const Dust& speck) { return speck.age >= Dust::kLifeTicks; });
}

void Stage::step() {
    world_.step(kSecondsPerTick);
    ++tick_;
    for (Piece& piece : pieces_) {
        piece.previous_placement = piece.placement;
        const bool was_awake = std::exchange(piece.awake, world_.awake(piece.body));
        if (was_awake || piece.awake) {
            piece.move(world_.motion(piece.body), object_of(piece).definition().scale());
        }
    }
    step_dust();
    remove_if([this](const Piece& piece) { return has_left_arena(piece); });
}

}  // namespace shatterbox
