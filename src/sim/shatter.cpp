#include "sim/shatter.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_set>
#include <utility>

#include "fracture/crack_mask.hpp"
#include "fracture/parallel.hpp"
#include "sim/explosives.hpp"
#include "sim/launch.hpp"

namespace shatterbox {
namespace {

/// Metres a second: how fast the two sides of a slice part.
constexpr double kSliceSpeed = 0.4;
constexpr double kSliceForce = 3;
constexpr double kOwedForce = 1;
/// Of a shard's width. Any thicker, and grit would look like pins.
constexpr double kMostThickness = 0.65;
constexpr int kMostPlannedShards = 400;
/// Beyond this many, shards that `max_pieces` would fade at once are not made, but left as dust.
constexpr int kLeastKeptShards = 3000;
constexpr std::size_t kStrikesInABatch = 64;
/// In choosing what to fade out, a shard this many ticks old counts as half its size.
constexpr double kHalfWorthAge = 10 * kTicksPerSecond;

constexpr std::string_view kBreaking = "breaking things";

/// What a break makes of a shape, wherever that is.
struct Breakage {
    Division division;
    std::vector<Polyline> cracks;
};

Breakage break_shape(const Object& object, const Shape& shape, Strike result,
                     const Settings& settings, std::size_t budget, WorkMeter meter) {
    for (const Polyline& crack : result.cracks) {
        meter.spend_each(crack.size(), 0, sizeof(Vec2));  // The shards' lineage keeps them.
    }
    keep_largest(result.partition,
                 budget == kNoBudget
                     ? static_cast<int>(spec_of(Setting::Shards).max)
                     : std::max({kLeastKeptShards, settings.whole(Setting::MaxPieces),
                                 settings.whole(Setting::Shards)}));
    return {divide_shape(shape, result.partition, object.shape_detail(settings), meter),
            std::move(result.cracks)};
}

/// The shards of `parent`, which move as it did plus push(centre of mass). Its dust goes on the
/// stage.
template <class Push>
std::vector<Piece> divide(Stage& stage, const Piece& parent, Breakage breakage, Lineage cause,
                          const Settings& settings, Push push) {
    const Object& object = stage.object_of(parent);
    Division& division = breakage.division;
    cause.cracks = std::move(breakage.cracks);
    const auto lineage = std::make_shared<const Lineage>(std::move(cause));
    const auto pushed = [&](Shape shape) {
        Placed part = parent.part(std::move(shape));
        part.motion.velocity += push(part.motion.position);
        part.thickness = std::min(parent.loose ? parent.thickness : settings[Setting::Thickness],
                                  kMostThickness * object.width_of(*part.shape));
        if (part.loose) {
            part.loose->plate.thickness = part.thickness;
        }
        return part;
    };
    if (division.dust) {
        stage.add_dust({pushed(std::move(*division.dust))});
    }
    // Each shard is looked for along the frame.
    stage.meter(kBreaking).spend_each(
        object.definition().anchored ? division.shards.size() * object.whole()->solid.size() : 0,
        1);
    std::vector<Piece> shards;
    shards.reserve(division.shards.size());
    for (Shape& shape : division.shards) {
        Piece& shard = shards.emplace_back(Piece{pushed(std::move(shape))});
        shard.depth = parent.depth + 1;
        // A shard that is struck lets go of the frame; a slice leaves each side what hold it has.
        shard.pinned = parent.pinned && (parent.depth == 0 || !lineage->strike) &&
                       object.frame_holds(*shard.shape);
        shard.crumble = {parent.crumble.crumbling};
        shard.lineage = lineage;
    }
    return shards;
}

Pixel middle_of(const Piece& piece) {
    return nearest_pixel(piece.shape->solid, piece.shape->moments.centroid);
}

Breakage strike_piece(const Stage& stage, const Piece& piece, Pixel pixel, const Settings& settings,
                      std::size_t budget, WorkMeter meter) {
    const Object& object = stage.object_of(piece);
    StrikeSettings metered = object.strike_settings(*piece.shape, settings);
    metered.meter = meter;
    return break_shape(object, *piece.shape, strike(piece.shape->solid, pixel, metered), settings,
                       budget, meter);
}

std::vector<Piece> burst_apart(Stage& stage, const Piece& parent, Pixel pixel, Breakage breakage,
                               const Settings& settings) {
    const Vec2 point = parent.placement(centre_of(pixel));
    const Moments& moments = parent.shape->moments;
    const double typical_distance = stage.object_of(parent).definition().metres_per_pixel() *
                                    std::sqrt(moments.inertia / static_cast<double>(moments.area) +
                                              length_squared(moments.centroid - centre_of(pixel)));
    const double spread = pattern_at(settings.whole(Setting::Pattern)).burst_spread;
    const auto burst = [&](Vec2 position) {
        return glm::mix(unit_or_zero(position - point), (position - point) / typical_distance,
                        spread) *
               settings[Setting::Burst];
    };
    return divide(stage, parent, std::move(breakage), {parent.lineage, pixel, settings}, settings,
                  burst);
}

/// Generation by generation. Only the last gets bodies.
std::vector<Piece> cascade(Stage& stage, const Piece& piece, Pixel pixel, int depth,
                           const Settings& settings, std::size_t budget) {
    const WorkMeter meter = stage.meter(kBreaking);
    std::vector<Piece> shards = burst_apart(
        stage, piece, pixel, strike_piece(stage, piece, pixel, settings, budget, meter), settings);
    std::size_t made = shards.size();
    // The number of shards, the stages and the share that tumbles are those of the whole strike.
    const Settings later = Settings{{Setting::Shards, kAutomatic}, {Setting::Tumble, 0}}.over(
        without_stages(settings));
    for (int generations = depth - 1; generations > 0; --generations) {
        const auto owed = std::make_shared<const OwedStrike>(
            OwedStrike{std::nullopt, generations, later, kOwedForce});
        std::vector<Piece> parents = std::exchange(shards, {});
        std::size_t next = 0;
        while (next < parents.size() && made < budget) {
            std::vector<Breakage> batch(std::min(kStrikesInABatch, parents.size() - next));
            in_parallel(batch.size(), batch.size() > 2 && !meter.is_on(), [&](std::size_t i) {
                batch[i] = strike_piece(stage, parents[next + i], middle_of(parents[next + i]),
                                        later, budget, meter);
            });
            for (auto each = batch.begin(); each != batch.end() && made < budget; ++each, ++next) {
                made += each->division.shards.size();
                std::ranges::move(burst_apart(stage, parents[next], middle_of(parents[next]),
                                              std::move(*each), later),
                                  std::back_inserter(shards));
            }
        }
        for (Piece& parent : std::span(parents).subspan(next)) {
            parent.owed = parent.owed ? parent.owed : owed;
            shards.push_back(std::move(parent));
        }
    }
    plan_releases(stage, piece, pixel, settings, shards);
    return shards;
}

Kick kick_of(const Piece& shard, const Piece& parent, Vec2 scale) {
    const Release release = shard.release ? *shard.release : Release();
    const Vec2 gained = shard.motion.velocity + Vec2(release.velocity) -
                        parent.motion.velocity_at(shard.motion.position);
    return {
        parent.kick.velocity + Affine::placing({}, scale, parent.motion.angle, {}).unapply(gained),
        parent.kick.spin + (scale.x * scale.y < 0 ? -release.spin.z : release.spin.z)};
}

void replace_broken(Stage& stage, std::size_t index, std::vector<Piece> shards, Vec2 point,
                    double force) {
    const Piece& piece = stage.pieces()[index];
    Event event{Event::Kind::Break,
                0,
                point,
                &stage.object_of(piece).material(),
                stage.size_of(piece),
                force,
                !shards.empty() && shards.front().thickness > 0,
                static_cast<const Placed&>(piece),
                stage.object_of(piece).picture()};
    event.was_whole = piece.is_whole();
    if (!shards.empty()) {
        event.lineage = shards.front().lineage;
    }
    for (Piece& shard : shards) {
        shard.kick = kick_of(shard, piece, stage.object_of(piece).definition().scale());
    }
    stage.announce(std::move(event));
    light_fuse(stage, piece.object, kFuseOfBreak);
    stage.replace(index, std::move(shards));
}

bool slice_piece(Stage& stage, std::size_t index, const SliceAction& line) {
    const Piece& piece = stage.pieces()[index];
    const Object& object = stage.object_of(piece);
    const WorkMeter meter = stage.meter(kBreaking);
    std::optional<Strike> result = plan_slice(stage, piece, line, meter);
    if (!result) {
        return false;
    }
    const Settings settings = object.resolve(stage.settings());
    const Vec2 normal = perpendicular(unit_or_zero(line.to - line.from));
    const auto apart = [&](Vec2 position) {
        return normal * std::copysign(kSliceSpeed, glm::dot(position - line.from, normal));
    };
    replace_broken(stage, index,
                   divide(stage, piece,
                          break_shape(object, *piece.shape, *std::move(result), settings, 0, meter),
                          {piece.lineage}, settings, apart),
                   piece.motion.position, kSliceForce);
    return true;
}

}  // namespace

std::optional<Strike> plan_strike(const Stage& stage, const Hit& hit, const Settings& settings) {
    const Piece& piece = stage.pieces()[hit.piece];
    const Object& object = stage.object_of(piece);
    if (!object.material().breakable) {
        return std::nullopt;
    }
    StrikeSettings planned = object.strike_settings(*piece.shape, settings);
    planned.most_shards = kMostPlannedShards;
    WorkBudget trial = stage.budget();
    planned.meter = {trial, kBreaking};
    try {
        return strike(piece.shape->solid, hit.pixel, planned);
    } catch (const OverBudget&) {
        return std::nullopt;
    }
}

void shatter(Stage& stage, const Hit& hit, int depth, const Settings& settings, double force,
             std::size_t budget) {
    const Piece& piece = stage.pieces()[hit.piece];
    const Object& object = stage.object_of(piece);
    const Vec2 point = piece.placement(centre_of(hit.pixel));
    if (!object.material().breakable) {
        stage.announce(
            {Event::Kind::Clink, 0, point, &object.material(), stage.size_of(piece), force});
        return;
    }
    replace_broken(stage, hit.piece,
                   cascade(stage, piece, hit.pixel, depth, object.resolve(settings), budget), point,
                   force);
}

std::optional<std::string> warning_of(const Event& event) {
    if (!event.was_whole || event.lineage) {
        return std::nullopt;
    }
    return event.sprite->source() +
           " turned wholly to dust: it has no joined-up patch large enough for shards. Try a lower "
           "min_area or alpha_threshold";
}

void pay_owed_strikes(Stage& stage) {
    const int last_id = stage.contents().next_id + static_cast<int>(kShardsPerTick);
    for (std::size_t index = stage.pieces().size();
         index-- > 0 && stage.contents().next_id < last_id;) {
        const Piece& piece = stage.pieces()[index];
        if (const std::shared_ptr<const OwedStrike> owed = piece.owed;
            owed && !piece.keeps_still() && stage.object_of(piece).material().breakable) {
            const std::optional<Pixel> wanted = owed->pixel;
            const Pixel pixel =
                wanted ? nearest_pixel(piece.shape->solid, centre_of(*wanted)) : middle_of(piece);
            shatter(stage, {index, pixel}, owed->generations, owed->settings, owed->force, 0);
        }
    }
}

std::optional<Strike> plan_slice(const Stage& stage, const Piece& piece, const SliceAction& line,
                                 WorkMeter meter) {
    const Object& object = stage.object_of(piece);
    if (piece.loose || !object.material().breakable) {
        return std::nullopt;
    }
    const Polyline path{piece.placement.unapply(line.from), piece.placement.unapply(line.to)};
    const RunMask cracks = crack_mask({&path, 1}, piece.shape->box, meter);
    if (cracks.empty()) {
        return std::nullopt;
    }
    const double min_area = object.resolve(stage.settings())[Setting::MinArea];
    Strike result{{path}, partition_by_cracks(piece.shape->solid, cracks, min_area, meter)};
    const int count = result.partition.shard_count();
    const bool parts =
        count > 1 &&
        count > partition_by_cracks(piece.shape->solid, {}, min_area, meter).shard_count();
    return parts ? std::optional(std::move(result)) : std::nullopt;
}

bool slice(Stage& stage, const SliceAction& line) {
    bool cut_any = false;
    for (std::size_t index = 0; index < stage.joints().size(); ++index) {
        if (const std::optional<double> share =
                stage.joints()[index].crossing(line.from, line.to)) {
            stage.snap(index, *share);
            cut_any = true;
        }
    }
    for (std::size_t index = stage.pieces().size(); index-- > 0;) {
        cut_any = slice_piece(stage, index, line) || cut_any;
    }
    return cut_any;
}

void thin_out(Stage& stage) {
    const std::size_t most = stage.settings().whole(Setting::MaxPieces);
    if (stage.pieces().size() <= most) {
        return;
    }
    std::vector<std::pair<double, int>> worth_and_id;
    for (const Piece& piece : stage.pieces()) {
        if ((piece.depth > 0 || stage.object_of(piece).definition().thrown) && !piece.is_held) {
            const double size = stage.size_of(piece);
            worth_and_id.emplace_back(
                size * size / (1 + (stage.tick() - piece.birth_tick) / kHalfWorthAge), piece.id);
        }
    }
    std::ranges::sort(worth_and_id);
    worth_and_id.resize(std::min(worth_and_id.size(), stage.pieces().size() - most));
    std::unordered_set<int> doomed;
    for (const auto& entry : worth_and_id) {
        doomed.insert(entry.second);
    }
    stage.remove_if([&](const Piece& piece) { return doomed.contains(piece.id); });
}

}  // namespace shatterbox
