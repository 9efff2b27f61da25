// Box2D parts two convex things. The parts of concave ones push every way at once, so they lock,
// and crawl or fly as one. Such a body is moved to the nearest free place, and shown gliding there.

#include <algorithm>
#include <map>
#include <utility>

#include "physics/engine.hpp"

namespace shatterbox {
namespace {

/// Looks at where one body, which is out of the world, could be.
class Prober {
public:
    Prober(Engine& engine, const Slot& slot, int& queries)
        : engine_(&engine), slot_(&slot), queries_(&queries) {}

    /// Whether too much of it is inside something to leave to the solver.
    [[nodiscard]] bool is_buried(bool in_pinned_too) const {
        int sunk = 0;
        int overlaps = 0;
        for (b2Fixture* part = first_part(); part != nullptr; part = part->GetNext()) {
            const b2Vec2 middle = slot_->body->GetWorldPoint(polygon_of(*part).m_centroid);
            bool is_sunk = false;
            for_each_overlap(*part, {}, [&](b2Fixture& other) {
                if (const Slot& slot = engine_->slot_of(other); in_pinned_too || !slot.pinned) {
                    is_sunk = is_sunk || other.TestPoint(middle);
                    overlaps += slot.is_shard ? 0 : 1;
                }
                return !is_sunk;
            });
            sunk += is_sunk ? 1 : 0;
            if (sunk > kTuning.buried_share * slot_->parts || overlaps > slot_->parts + 2) {
                return true;
            }
        }
        return false;
    }

    /// The least shift that frees it. It passes through nothing pinned, unless straight up is all
    /// that is left.
    [[nodiscard]] std::optional<Vec2> nearest_room(double limit) const {
        for (const int directions : {kTuning.search_directions, 1}) {
            for (int step = 0;
                 kTuning.nearest_search * std::pow(kTuning.search_stride, step) < limit; ++step) {
                for (int i = 0; i < directions; ++i) {
                    const Vec2 way = direction(kPi / 2 + 2 * kPi * i / kTuning.search_directions);
                    const Vec2 shift = way * Vec2(1, kTuning.upward_share) *
                                       kTuning.nearest_search *
                                       std::pow(kTuning.search_stride, step);
                    if (is_free(shift) && (directions == 1 || !crosses_pinned(shift))) {
                        return shortened(shift);
                    }
                }
            }
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] b2Fixture* first_part() const { return slot_->body->GetFixtureList(); }

    template <class Visit>
    void for_each_overlap(b2Fixture& part, Vec2 shift, Visit visit) const {
        b2Transform place = slot_->body->GetTransform();
        place.p += to_units(shift);
        const b2PolygonShape& shape = polygon_of(part);
        b2AABB box{};
        shape.ComputeAABB(&box, place, 0);
        ++*queries_;
        engine_->query(box, [&](b2Fixture& other) {
            const b2Transform& its_place = other.GetBody()->GetTransform();
            b2Manifold manifold{};
            b2CollidePolygons(&manifold, &shape, place, &polygon_of(other), its_place);
            b2WorldManifold points{};
            points.Initialize(&manifold, place, shape.m_radius, its_place, shape.m_radius);
            return std::min(points.separations[0], points.separations[1]) >
                       -kTuning.free_depth * kUnitsPerMetre ||
                   !engine_->slots[owner_of(part)].meets(engine_->slots[owner_of(other)]) ||
                   visit(other);
        });
    }

    [[nodiscard]] bool is_free(Vec2 shift) const {
        bool free = true;
        for (b2Fixture* part = first_part(); free && part != nullptr; part = part->GetNext()) {
            for_each_overlap(*part, shift, [&](b2Fixture&) { return free = false; });
        }
        return free;
    }

    /// Other than one that its centre is in.
    [[nodiscard]] bool crosses_pinned(Vec2 shift) const {
        const b2Vec2 from = slot_->body->GetPosition();
        const b2RayCastInput path{from, from + to_units(shift), 1};
        std::vector<const b2Body*> around;
        std::vector<const b2Body*> crossed;
        engine_->query({b2Min(from, path.p2), b2Max(from, path.p2)}, [&](b2Fixture& other) {
            b2RayCastOutput hit{};
            if (other.TestPoint(from)) {
                around.push_back(other.GetBody());
            } else if (engine_->slot_of(other).pinned && other.RayCast(&hit, path, 0)) {
                crossed.push_back(other.GetBody());
            }
            return true;
        });
        return std::ranges::any_of(
            crossed, [&](const b2Body* body) { return std::ranges::count(around, body) == 0; });
    }

    [[nodiscard]] Vec2 shortened(Vec2 free) const {
        Vec2 taken = free / kTuning.search_stride;
        for (int i = 0; i < kTuning.search_halvings; ++i) {
            const Vec2 middle = (free + taken) / 2.0;
            (is_free(middle) ? free : taken) = middle;
        }
        return free;
    }

    Engine* engine_;
    const Slot* slot_;
    int* queries_;
};

/// False if it must go on waiting.
bool find_room(Engine& engine, Slot& slot, int& queries) {
    const Prober prober(engine, slot, queries);
    const double limit = std::min(kTuning.farthest_search, (4 * slot.reach + 2) * ++slot.searches);
    if (const std::optional<Vec2> shift = prober.nearest_room(limit)) {
        slot.body->SetTransform(slot.body->GetPosition() + to_units(*shift), slot.body->GetAngle());
        slot.glide -= *shift;
        return true;
    }
    slot.has_no_room = limit == kTuning.farthest_search && !prober.is_buried(false);
    return slot.has_no_room;
}

/// How fast each body runs out of patience. It is locked if one body, or the fixed ones together,
/// push it opposite ways.
std::vector<int> stuck_rates(const Engine& engine) {
    constexpr int kFixed = -1;
    std::vector<int> rates(engine.slots.size());
    std::map<std::pair<int, int>, std::vector<Vec2>> pushes;
    for (const Touch& touch : engine.contacts.touches) {
        if (touch.depth < kTuning.locked_depth) {
            continue;
        }
        const auto firmness = [&](int side) {
            const Slot& slot = engine.slots[touch.slots[side]];
            return std::tuple(!slot.is_loose(), slot.mass.mass, ~slot.generation);
        };
        const int side = firmness(0) < firmness(1) ? 0 : 1;
        const int index = touch.slots[side];
        const Slot& slot = engine.slots[index];
        const Slot& other = engine.slots[touch.slots[1 - side]];
        // In a heap of shards a lock does not show, unless it keeps the heap from ever settling.
        if (slot.is_shard && other.is_shard && !other.pinned &&
            (slot.may_freeze || slot.awake_steps < kTuning.restless_ticks)) {
            continue;
        }
        std::vector<Vec2>& known = pushes[{index, other.pinned ? kFixed : touch.slots[1 - side]}];
        const bool opposed = std::ranges::any_of(
            known, [&](Vec2 push) { return glm::dot(push, touch.push_on(side)) < -0.2; });
        rates[index] = std::max({rates[index], opposed ? kTuning.locked_rate : 0,
                                 touch.depth > kTuning.wedged_depth && !slot.is_shard ? 1 : 0});
        known.push_back(touch.push_on(side));
    }
    return rates;
}

}  // namespace

void find_stuck(Engine& engine) {
    const std::vector<int> rates = stuck_rates(engine);
    for (int index = 0; index < std::ssize(rates); ++index) {
        Slot& slot = engine.slots[index];
        slot.stuck = rates[index] > 0 && !slot.has_no_room && slot.joints == 0
                         ? slot.stuck + rates[index]
                         : slot.stuck / 2;
        if (slot.stuck >= kTuning.patience && slot.is_moving()) {
            rouse_neighbours(engine, slot);
            slot.body->SetEnabled(false);
            slot.set_mass(slot.mass.mass);
            engine.waiting.push_back({index, slot.generation});
        }
    }
}

void admit_waiting(Engine& engine) {
    const auto admit_if = [&](BodyId id, auto has_room) {
        Slot& slot = engine.slots[id.slot];
        if (slot.generation != id.generation || slot.body == nullptr || slot.body->IsEnabled()) {
            return;
        }
        // A joint would only pull it back from wherever it was moved.
        if (slot.joints > 0 || has_room(slot)) {
            slot.stuck = slot.searches = 0;
            slot.body->SetEnabled(true);
        } else {
            engine.waiting.push_back(id);
        }
    };
    int queries = 0;
    for (const BodyId id : std::exchange(engine.newcomers, {})) {
        admit_if(id, [&](Slot& slot) { return !Prober(engine, slot, queries).is_buried(true); });
    }
    queries = 0;
    for (auto left = engine.waiting.size(); left > 0 && queries < kTuning.queries_per_tick;
         --left) {
        const BodyId id = engine.waiting.front();
        engine.waiting.pop_front();
        admit_if(id, [&](Slot& slot) { return find_room(engine, slot, queries); });
    }
}

}  // namespace shatterbox
