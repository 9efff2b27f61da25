// Box2D's own welds bend, and the more so the longer the row. We give it one body for all that is
// welded together, and make that anew when a weld comes or goes.

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "physics/engine.hpp"

namespace shatterbox {
namespace {

/// Bodies that Box2D does not have just now, by their slots. Each one's motion is in the world.
using Unplaced = std::map<int, Member>;

bool is_weld(const Tie& tie) {
    return traits_of(tie.definition.kind).is_rigid;
}

void take_apart(Engine& engine, int host, Unplaced& unplaced) {
    for (Member& member : engine.weldments.at(host).members) {
        if (member.slot >= 0) {
            Slot& slot = engine.slots[member.slot];
            member.within = engine.motion_at(member.slot);
            slot.glide += engine.slots[host].glide;
            slot.host = -1;
            unplaced[member.slot] = std::move(member);
        }
    }
    engine.weldments.erase(host);
}

/// Takes the body out of Box2D, and with it all that was welded to it.
void take_out(Engine& engine, int index, Unplaced& unplaced) {
    Slot& slot = engine.slots[index];
    rouse_neighbours(engine, slot);
    engine.contacts.carry_over_all(slot);
    release_ties_of(engine, slot);
    const bool is_host = engine.weldments.contains(index);
    if (is_host) {
        take_apart(engine, index, unplaced);
    } else {
        Member& member = unplaced[index] = {index, {}, motion_of(*slot.body)};
        member.shapes.resize(slot.parts);
        for (b2Fixture* part = slot.body->GetFixtureList(); part != nullptr;
             part = part->GetNext()) {
            member.shapes[number_of(*part)] = polygon_of(*part);
        }
    }
    keep_removal_cheap(engine);
    engine.world.DestroyBody(std::exchange(slot.body, nullptr));
    slot.bears_frozen = slot.was_moving = false;
    slot.stuck = 0;
    if (is_host) {
        engine.free_slot(index);
    }
}

/// Adds the member's parts to the body, at that place in its frame.
void add_parts(Engine& engine, b2Body& body, const Member& member, const Motion& place) {
    const b2Transform transform(to_units(place.position), b2Rot(static_cast<float>(place.angle)));
    int number = 0;
    for (b2PolygonShape shape : member.shapes) {
        for (int i = 0; i < shape.m_count; ++i) {
            shape.m_vertices[i] = b2Mul(transform, shape.m_vertices[i]);
            shape.m_normals[i] = b2Mul(transform.q, shape.m_normals[i]);
        }
        shape.m_centroid = b2Mul(transform, shape.m_centroid);
        add_part(body, shape, part_name(member.slot, number++), engine.slots[member.slot].surface);
    }
}

void put_alone(Engine& engine, const Member& member) {
    Slot& slot = engine.slots[member.slot];
    b2BodyDef kind;
    kind.type = b2_dynamicBody;
    kind.linearDamping = slot.drag;
    slot.body = create_body(engine, member.slot, kind, member.within);
    add_parts(engine, *slot.body, member, {});
    slot.set_mass(slot.mass.mass);
    slot.is_paid_for = false;
    rouse(engine, slot);
}

bool is_fixed_end(const Engine& engine, BodyId body) {
    return !body || engine.slots[body.slot].pinned;
}

/// Each member's slot must already know its number.
WeldGraph graph_of(const Engine& engine, const std::vector<Member>& members) {
    const auto ground = static_cast<int>(members.size());
    std::set<int> ties;
    for (const Member& member : members) {
        std::ranges::copy_if(engine.slots[member.slot].ties, std::inserter(ties, ties.end()),
                             [&](int tie) { return is_weld(engine.ties[tie]); });
    }
    std::vector<WeldGraph::Weld> welds;
    bool is_fixed = false;
    for (const int tie : ties) {
        const auto node = [&](int end) {
            const BodyId body = engine.ties[tie].definition.bodies[end];
            return is_fixed_end(engine, body) ? ground : engine.slots[body.slot].member;
        };
        welds.push_back({tie, {node(0), node(1)}});
        is_fixed = is_fixed || node(0) == ground || node(1) == ground;
    }
    if (is_fixed) {
        return {std::move(welds), ground + 1, ground};
    }
    const auto heaviest = std::ranges::max_element(
        members, {}, [&](const Member& member) { return engine.slots[member.slot].mass.mass; });
    return {std::move(welds), ground, static_cast<int>(heaviest - members.begin())};
}

/// Moves each member to where its weld says, so that no error builds up over many remakings. It
/// also finds the welds' anchors in the world.
void align(Engine& engine, Weldment& made) {
    const auto place_of = [&](const WeldGraph::Weld& weld, int end) {
        const BodyId body = engine.ties[weld.tie].definition.bodies[end];
        if (!is_fixed_end(engine, body)) {
            return made.members[weld.nodes[end]].within;
        }
        return body ? engine.motion_at(body.slot) : Motion();
    };
    const auto anchor_of = [&](const WeldGraph::Weld& weld, int end) {
        const Motion place = place_of(weld, end);
        return place.position +
               turned_by(engine.ties[weld.tie].definition.anchors[end], place.angle);
    };
    for (const auto& [index, end] : made.welds.branches) {
        const WeldGraph::Weld& weld = made.welds.welds[index];
        const double apart = engine.ties[weld.tie].definition.angle;
        Member& member = made.members[weld.nodes[end]];
        const double angle = place_of(weld, 1 - end).angle + (end == 1 ? apart : -apart);
        member.within.angle += std::remainder(angle - member.within.angle, 2 * kPi);
        const Vec2 shift = anchor_of(weld, 1 - end) - anchor_of(weld, end);
        member.within.position += shift;
        engine.slots[member.slot].glide -= shift;
    }
    for (WeldGraph::Weld& weld : made.welds.welds) {
        weld.anchor = anchor_of(weld, 0);
    }
}

/// Makes the members' places and the anchors relative to the centre of mass, and returns that.
Vec2 centre(const Engine& engine, Weldment& made) {
    double mass = 0;
    Vec2 moment(0);
    for (const Member& member : made.members) {
        const double its_mass = engine.slots[member.slot].mass.mass;
        mass += its_mass;
        moment += its_mass * member.within.position;
    }
    for (Member& member : made.members) {
        member.within.position -= moment / mass;
    }
    for (WeldGraph::Weld& weld : made.welds.welds) {
        weld.anchor -= moment / mass;
    }
    return moment / mass;
}

/// Gives the host the sums of its members' figures, and returns the body that it needs.
b2BodyDef sum_up(const Engine& engine, const Weldment& made, Slot& host) {
    double mass = 0;
    double inertia = 0;
    double weight = 0;
    double drag = 0;
    double spin_drag = 0;
    host.max_travel = std::numeric_limits<double>::infinity();
    for (const Member& member : made.members) {
        const Slot& slot = engine.slots[member.slot];
        const double its_mass = slot.mass.mass;
        const double orbit = its_mass * length_squared(member.within.position);
        mass += its_mass;
        inertia += slot.inertia() + orbit;
        weight += its_mass * slot.weight;
        drag += its_mass * slot.drag;
        spin_drag += orbit * slot.drag;
        host.parts += slot.parts;
        host.reach = std::max(host.reach, glm::length(member.within.position) + slot.reach);
        host.max_travel = std::min(host.max_travel, slot.max_travel);
    }
    host.mass = mass_data(mass, inertia);
    host.weight = static_cast<float>(weight / mass);
    host.pinned = made.welds.branches.size() == made.members.size();
    b2BodyDef kind;
    kind.type = host.pinned ? b2_staticBody : b2_dynamicBody;
    kind.linearDamping = static_cast<float>(drag / mass);
    kind.angularDamping = static_cast<float>(spin_drag / inertia);
    return kind;
}

/// It starts at rest, and its members' velocities are theirs to share.
void put_together(Engine& engine, std::vector<Member> members) {
    const int index = engine.take_slot().slot;
    Weldment& made = engine.weldments[index] = {std::move(members), {}};
    for (int number = 0; number < std::ssize(made.members); ++number) {
        Slot& slot = engine.slots[made.members[number].slot];
        slot.host = index;
        slot.member = number;
    }
    made.welds = graph_of(engine, made.members);
    align(engine, made);
    const Motion place{centre(engine, made)};
    Slot& host = engine.slots[index];
    host.body = create_body(engine, index, sum_up(engine, made, host), place);
    for (const Member& member : made.members) {
        add_parts(engine, *host.body, member, member.within);
    }
    host.set_mass(host.mass.mass);
    if (host.pinned) {
        rouse_neighbours(engine, host);
    }
}

/// Removes from `unplaced` its first body and all that are welded to it.
std::vector<Member> take_welded(const Engine& engine, Unplaced& unplaced) {
    std::vector<Member> members{std::move(unplaced.extract(unplaced.begin()).mapped())};
    for (std::size_t next = 0; next < members.size(); ++next) {
        for (const int tie : engine.slots[members[next].slot].ties) {
            for (const BodyId body : engine.ties[tie].definition.bodies) {
                if (body && is_weld(engine.ties[tie]) && unplaced.contains(body.slot)) {
                    members.push_back(std::move(unplaced.extract(body.slot).mapped()));
                }
            }
        }
    }
    return members;
}

}  // namespace

void reweld(Engine& engine) {
    Unplaced unplaced;
    std::set<int> changed;
    for (const BodyId body : std::exchange(engine.rewelded, {})) {
        if (const Slot& slot = engine.slots[body.slot];
            slot.generation == body.generation && !slot.pinned) {
            changed.insert(engine.carrier_of(body.slot));
        }
    }
    for (const auto& [host, weldment] : engine.weldments) {
        if (weldment.is_stale) {
            changed.insert(host);
        }
    }
    for (const int index : changed) {
        take_out(engine, index, unplaced);
    }
    while (!unplaced.empty()) {
        std::vector<Member> members = take_welded(engine, unplaced);
        if (std::ranges::any_of(engine.slots[members[0].slot].ties,
                                [&](int tie) { return is_weld(engine.ties[tie]); })) {
            put_together(engine, std::move(members));
        } else {
            put_alone(engine, members[0]);
        }
    }
}

void remove_member(Engine& engine, int index) {
    const Slot& slot = engine.slots[index];
    const Slot& host = engine.slots[slot.host];
    Weldment& weldment = engine.weldments.at(slot.host);
    if (!std::exchange(weldment.is_stale, true)) {
        rouse_neighbours(engine, host);
    }
    weldment.members[slot.member] = {};
    for (b2Fixture* next = host.body->GetFixtureList(); next != nullptr;) {
        if (b2Fixture* part = std::exchange(next, next->GetNext()); owner_of(*part) == index) {
            host.body->DestroyFixture(part);
        }
    }
}

}  // namespace shatterbox
