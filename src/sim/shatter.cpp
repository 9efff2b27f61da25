#include "sim/shatter.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_set>
#include <utility>

#include "fracture/local_strike.hpp"
#include "fracture/parallel.hpp"
#include "sim/division.hpp"
#include "sim/launch.hpp"
#include "sim/sounds.hpp"
#include "sim/unfinished.hpp"

namespace shatterbox {
namespace {

constexpr double kOwedForce = 1;
constexpr int kMostPlannedShards = 400;
constexpr std::size_t kStrikesInABatch = 64;
/// In choosing what to fade out, a shard this many ticks old counts as half its size.
constexpr double kHalfWorthAge = 10 * kTicksPerSecond;

Pixel middle_of(const Piece& piece) {
    return nearest_pixel(piece.shape->solid, piece.shape->moments.centroid);
}

/// A balloon cannot be partly broken. `settings` are resolved.
Bite bite_of(const Stage& stage, const Piece& piece, const Settings& settings) {
    const Object& object = stage.object_of(piece);
    const double reach = settings[Setting::Reach];
    const double now = stage.tick();
    return {reach > 0 && !object.floats() ? reach / object.definition().metres_per_pixel()
                                          : kWholePiece,
            object.floats() ? 1 : settings[Setting::Power], now,
            now + (piece.loose ? 0 : settings[Setting::CrackTime] * kTicksPerSecond)};
}

/// How much of a strike of very many shards is planned.
enum class Planned : std::uint8_t { All, CoarseRegions, Preview };

Strike plan_on(const Stage& stage, const Piece& piece, Pixel pixel, const Settings& settings,
               WorkMeter meter, Planned planned = Planned::All) {
    StrikeSettings how = stage.object_of(piece).strike_settings(*piece.shape, settings);
    how.meter = meter;
    how.most_shards = planned == Planned::Preview ? kMostPlannedShards : how.most_shards;
    how.stays_coarse = planned == Planned::CoarseRegions;
    return strike_with(piece.shape->solid, damage_of(piece), pixel, bite_of(stage, piece, settings),
                       std::move(how));
}

std::vector<Piece> burst_apart(Stage& stage, const Piece& parent, Pixel pixel, Breakage breakage,
                               const Settings& settings, const Burst& burst) {
    const Vec2 point = parent.placement(centre_of(pixel));
    return divide(stage, parent, std::move(breakage), {parent.lineage, pixel, settings}, settings,
                  [&](const Placed& part) {
                      return part.is_slab ? Vec2(0) : burst.at(part.motion.position - point);
                  });
}

/// The number of shards, the stages, the push and the share that tumbles are those of the whole
/// strike.
Settings for_later_generations(const Settings& settings) {
    return Settings{{Setting::Shards, kAutomatic}, {Setting::Tumble, 0}}.over(
        whole_blow(without_push(without_stages(settings))));
}

/// It is null if there are none.
std::shared_ptr<const OwedStrike> owed_generations(int generations, const Settings& settings) {
    return generations > 0
               ? std::make_shared<const OwedStrike>(OwedStrike{
                     std::nullopt, generations, for_later_generations(settings), kOwedForce})
               : nullptr;
}

/// Generation by generation. Only the last gets bodies.
std::vector<Piece> cascade(Stage& stage, std::vector<Piece> shards, int depth,
                           const Settings& settings, std::size_t budget) {
    const WorkMeter meter = stage.meter(kBreaking);
    std::size_t made = shards.size();
    const Settings later = for_later_generations(settings);
    for (int generations = depth - 1; generations > 0; --generations) {
        const auto owed = owed_generations(generations, settings);
        std::vector<Piece> parents = std::exchange(shards, {});
        std::size_t next = 0;
        while (next < parents.size() && made < budget) {
            std::vector<Breakage> batch(std::min(kStrikesInABatch, parents.size() - next));
            const bool is_shared = batch.size() > 2 && !meter.is_on();
            in_parallel(batch.size(), is_shared, [&](std::size_t i) {
                const Piece& parent = parents[next + i];
                batch[i] = break_shape(stage.object_of(parent), *parent.shape,
                                       plan_on(stage, parent, middle_of(parent), later, meter),
                                       later, budget == kNoBudget, meter,
                                       is_shared ? Threads::One : Threads::Two);
            });
            for (auto each = batch.begin(); each != batch.end() && made < budget; ++each, ++next) {
                made += each->division.shards.size();
                const Piece& parent = parents[next];
                const Pixel pixel = middle_of(parent);
                std::ranges::move(burst_apart(stage, parent, pixel, std::move(*each), later,
                                              burst_of(stage, parent, pixel, later)),
                                  std::back_inserter(shards));
            }
        }
        for (Piece& parent : std::span(parents).subspan(next)) {
            parent.owed = parent.owed ? parent.owed : owed;
            shards.push_back(std::move(parent));
        }
    }
    return shards;
}

/// A slab that was at rest keeps still until all that is knocked out of it has let go. What is
/// left of a waiting shard goes as that would have.
void hold_slabs(std::span<Piece> slabs, std::span<const Piece> rubble, const Piece& parent) {
    Release last;
    for (const Piece& shard : rubble) {
        last = shard.release && shard.release->ticks > last.ticks ? *shard.release : last;
    }
    for (Piece& slab : slabs) {
        if (is_waiting_shard(parent)) {
            slab.release = parent.release;
            slab.release->unfinished = nullptr;
        } else if (last.keeps_still && !slab.pinned) {
            slab.release = Release{.ticks = last.ticks, .keeps_still = true};
        }
    }
}

}  // namespace

Settings whole_blow(const Settings& settings) {
    return Settings{{Setting::Reach, kAutomatic}, {Setting::Power, 1}}.over(settings);
}

std::optional<Strike> plan_strike(const Stage& stage, const Hit& hit, const Settings& settings) {
    const Piece& piece = stage.pieces()[hit.piece];
    const Object& object = stage.object_of(piece);
    if (!object.material().breakable) {
        return std::nullopt;
    }
    WorkBudget trial = stage.budget();
    try {
        return plan_on(stage, piece, hit.pixel, object.resolve(settings), {trial, kBreaking},
                       Planned::Preview);
    } catch (const OverBudget&) {
        return std::nullopt;
    }
}

void break_as_planned(Stage& stage, const Hit& hit, Strike plan, const Settings& settings,
                      double force, int depth, std::size_t budget) {
    const Piece& piece = stage.pieces()[hit.piece];
    const int slabs = plan.slabs;
    const std::vector<Refinement> refinements = std::move(plan.refinements);
    const Burst burst = burst_of(stage, piece, hit.pixel, settings);
    std::vector<Piece> pieces =
        burst_apart(stage, piece, hit.pixel,
                    break_shape(stage.object_of(piece), *piece.shape, std::move(plan), settings,
                                budget == kNoBudget, stage.meter(kBreaking)),
                    settings, refinements.empty() ? burst : Burst());
    std::vector<Piece> shards(std::make_move_iterator(pieces.begin() + slabs),
                              std::make_move_iterator(pieces.end()));
    pieces.resize(slabs);
    // What is knocked out of a slab must leave the plane, or it would stay wedged in its hole.
    const Settings launched = slabs > 0 ? Settings{{Setting::Tumble, 1}}.over(settings) : settings;
    // Where regions were too many to keep, they are shards enough.
    if (!refinements.empty() && refinements.size() == shards.size()) {
        schedule_regions(shards, refinements,
                         {launched, burst,
                          forecast_launch(stage, piece, hit.pixel, launched, shards, refinements),
                          slabs == 0 && piece.pinned && piece.depth == 0,
                          owed_generations(depth - 1, settings)});
    } else {
        shards = cascade(stage, std::move(shards), depth, settings, budget);
        plan_releases(stage, piece, hit.pixel, launched, shards);
    }
    hold_slabs(pieces, shards, piece);
    shards.insert(shards.begin(), std::make_move_iterator(pieces.begin()),
                  std::make_move_iterator(pieces.end()));
    replace_broken(stage, hit.piece, std::move(shards), piece.placement(centre_of(hit.pixel)),
                   force);
}

void shatter(Stage& stage, const Hit& hit, int depth, const Settings& settings, double force,
             std::size_t budget) {
    const Piece& piece = stage.pieces()[hit.piece];
    const Object& object = stage.object_of(piece);
    if (!object.material().breakable || settings[Setting::Power] == 0) {
        sound_strike(stage, piece, piece.placement(centre_of(hit.pixel)), force);
        return;
    }
    const Settings resolved = object.resolve(settings);
    const bool may_wait = budget != kNoBudget && has_time_to_finish(piece, resolved);
    Strike plan = plan_on(stage, piece, hit.pixel, resolved, stage.meter(kBreaking),
                          may_wait ? Planned::CoarseRegions : Planned::All);
    if (plan.only_cracks) {
        sound_strike(stage, piece, piece.placement(centre_of(hit.pixel)),
                     force * resolved[Setting::Power] / 2);
        leave_cracked(stage, hit.piece, std::move(plan), force);
    } else {
        break_as_planned(stage, hit, std::move(plan), resolved, force, depth, budget);
    }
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
    finish_due_regions(stage);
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
