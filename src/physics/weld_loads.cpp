// Box2D does not know the members of a weldment. We pass on to it what acts on each of them, and
// work out what the welds between them carry. Loads are in the weldment's frame.

#include <algorithm>
#include <utility>

#include "physics/engine.hpp"

namespace shatterbox {
namespace {

Wrench in_frame(const Motion& frame, const Pull& pull, Vec2 point) {
    return wrench_of({turned_by(pull.force, -frame.angle), pull.torque},
                     turned_by(point - frame.position, -frame.angle));
}

/// Calls visit(member, load, is_moving) for each contact, and each joint but the welds. The last
/// says whether the solver is at work on it.
template <class Visit>
void for_each_load(const Engine& engine, int index, Visit visit) {
    const Slot& host = engine.slots[index];
    const Motion frame = motion_of(*host.body);
    for (b2ContactEdge* edge = host.body->GetContactList(); edge != nullptr; edge = edge->next) {
        b2Fixture& part = own_part(*edge);
        if (const std::optional<Pressure> pressure = pressure_at(engine, *edge->contact, part)) {
            const auto& [other, is_fixed, normal, points, pushes, friction] = *pressure;
            visit(engine.slots[owner_of(part)].member,
                  in_frame(frame, {normal * pushes[0] + perpendicular(normal) * friction},
                           points[0]) +
                      in_frame(frame, {normal * pushes[1]}, points[1]),
                  engine.keeper_of(*edge->contact).is_moving());
        }
    }
    for (const Member& member : engine.weldments.at(index).members) {
        const Slot& slot = engine.slots[member.slot];
        for (const int number : slot.ties) {
            if (const Tie& tie = engine.ties[number]; !traits_of(tie.definition.kind).is_rigid) {
                const int end = tie.definition.bodies[0].slot == member.slot ? 0 : 1;
                visit(
                    slot.member,
                    in_frame(frame, tie.pull, engine.anchor_of(tie, end)) * (end == 0 ? 1.0 : -1.0),
                    engine.is_solved(tie));
            }
        }
    }
}

/// Takes from each load what speeds its own member up, which leaves what its welds must bear.
void take_off_inertia(const Engine& engine, int index, std::vector<Wrench>& loads) {
    const Slot& host = engine.slots[index];
    Wrench total(0);
    for (const Wrench& load : loads) {
        total += load;
    }
    const Vec2 speeding = Vec2(total) / double{host.mass.mass};
    const double turning = total.z / host.inertia();
    const double spin = host.body->GetAngularVelocity();
    for (const Member& member : engine.weldments.at(index).members) {
        const Slot& slot = engine.slots[member.slot];
        const Vec2 arm = member.within.position;
        const Vec2 its_speeding = speeding + turning * perpendicular(arm) - spin * spin * arm;
        loads[slot.member] -=
            wrench_of({its_speeding * double{slot.mass.mass}, turning * slot.inertia()}, arm);
    }
}

/// The member's weight, and the drag on it if its velocity in the frame is as given.
Wrench weight_and_drag(const Engine& engine, const Member& member, Vec2 gravity, Vec2 velocity) {
    const Slot& slot = engine.slots[member.slot];
    const Vec2 per_kilogram = gravity * double{slot.weight} - velocity * double{slot.drag};
    return wrench_of({per_kilogram * double{slot.mass.mass}}, member.within.position);
}

void note_loads_of(Engine& engine, int index, Weldment& weldment, double seconds) {
    constexpr double kWorkPerWeld = 400;
    engine.meter.spend_each(weldment.welds.welds.size(), kWorkPerWeld);
    const Slot& host = engine.slots[index];
    const Motion frame = motion_of(*host.body);
    const Motion moving{{}, 0, turned_by(frame.velocity, -frame.angle), frame.spin};
    const Vec2 gravity = turned_by(to_metres(engine.world.GetGravity()), -frame.angle);
    std::vector<Wrench> last(weldment.members.size() + 1);
    std::vector<Wrench> mean(last.size());
    for (std::size_t number = 0; number < weldment.members.size(); ++number) {
        Member& member = weldment.members[number];
        last[number] =
            weight_and_drag(engine, member, gravity, moving.velocity_at(member.within.position));
        mean[number] = last[number] + std::exchange(member.impulse, {}) / seconds;
    }
    for_each_load(engine, index, [&](int member, Wrench load, bool is_moving) {
        last[member] += load;
        mean[member] += is_moving ? Wrench(0) : load;
    });
    if (!host.pinned) {
        take_off_inertia(engine, index, last);
        take_off_inertia(engine, index, mean);
    }
    const std::vector<WeldGraph::Weld>& welds = weldment.welds.welds;
    std::vector<Pull> pulls;
    for (const WeldGraph::Weld& weld : welds) {
        const Pull& known = engine.ties[weld.tie].pull;
        pulls.push_back({turned_by(known.force, -frame.angle), known.torque});
    }
    pulls = weldment.welds.pulls_under(last, pulls, engine.meter);
    const std::vector<Pull> means = weldment.welds.pulls_under(mean, pulls, engine.meter);
    for (std::size_t number = 0; number < welds.size(); ++number) {
        Tie& tie = engine.ties[welds[number].tie];
        tie.pull = {turned_by(pulls[number].force, frame.angle), pulls[number].torque};
        tie.impulse = glm::length(means[number].force) * seconds;
    }
}

}  // namespace

void note_blow(Engine& engine, int index, const Pull& impulse, Vec2 point) {
    if (const Slot& slot = engine.slots[index]; slot.host >= 0) {
        engine.weldments.at(slot.host).members[slot.member].impulse +=
            in_frame(motion_of(*engine.slots[slot.host].body), impulse, point);
    }
}

void share_velocities(Engine& engine) {
    for (auto& [index, weldment] : engine.weldments) {
        const Slot& host = engine.slots[index];
        const Motion frame = motion_of(*host.body);
        Wrench total(0);
        for (Member& member : weldment.members) {
            const Slot& slot = engine.slots[member.slot];
            const Vec2 gained = turned_by(std::exchange(member.within.velocity, {}), -frame.angle);
            const Wrench impulse =
                wrench_of({gained * double{slot.mass.mass},
                           std::exchange(member.within.spin, 0) * slot.inertia()},
                          member.within.position);
            member.impulse += impulse;
            total += impulse;
        }
        if (total != Wrench(0)) {
            host.body->SetLinearVelocity(to_units(
                frame.velocity + turned_by(Vec2(total), frame.angle) / double{host.mass.mass}));
            host.body->SetAngularVelocity(
                static_cast<float>(frame.spin + total.z / host.inertia()));
        }
    }
}

void tip_weldments(Engine& engine) {
    for (const auto& [index, weldment] : engine.weldments) {
        const Slot& host = engine.slots[index];
        if (!host.is_moving() || (host.weight == 1 && host.body->GetLinearDamping() == 0)) {
            continue;
        }
        const Motion frame = motion_of(*host.body);
        const Vec2 gravity = turned_by(to_metres(engine.world.GetGravity()), -frame.angle);
        const Vec2 velocity = turned_by(frame.velocity, -frame.angle);
        double torque = 0;
        for (const Member& member : weldment.members) {
            torque += weight_and_drag(engine, member, gravity, velocity).z;
        }
        host.body->ApplyTorque(static_cast<float>(torque * kUnitsPerMetre * kUnitsPerMetre), false);
    }
}

void note_impulses_on_members(Engine& engine, double seconds) {
    constexpr double kWorkPerMember = 30;
    for (auto& entry : engine.weldments) {
        std::vector<Member>& members = entry.second.members;
        if (const Slot& host = engine.slots[entry.first]; host.pinned || host.is_moving()) {
            engine.meter.spend_each(members.size(), kWorkPerMember);
            for_each_load(engine, entry.first, [&](int member, Wrench load, bool is_moving) {
                members[member].impulse += is_moving ? load * seconds : Wrench(0);
            });
        }
    }
}

void note_weld_loads(Engine& engine, double seconds) {
    for (auto& [index, weldment] : engine.weldments) {
        if (const Slot& host = engine.slots[index]; host.pinned || host.is_moving()) {
            note_loads_of(engine, index, weldment, seconds);
        }
    }
}

}  // namespace shatterbox
