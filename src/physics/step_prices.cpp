// A step of Box2D cannot be cut short, so it is paid for beforehand.

#include "physics/engine.hpp"

namespace shatterbox {
namespace {

double pairs_of_contacts(const Engine& engine) {
    double pairs = 0;
    for (const Slot& slot : engine.slots) {
        pairs += slot.is_moving() ? std::pow(slot.count_contacts(), 2) : 0;
    }
    return pairs;
}

}  // namespace

void pay_for_new_parts(Engine& engine) {
    if (!engine.meter.is_on()) {
        return;
    }
    for (Slot& slot : engine.slots) {
        if (slot.body == nullptr || slot.is_paid_for || !slot.body->IsEnabled()) {
            continue;
        }
        slot.is_paid_for = true;
        for (b2Fixture* part = slot.body->GetFixtureList(); part != nullptr;
             part = part->GetNext()) {
            engine.query(part->GetAABB(0),
                         [](b2Fixture&) { return true; });  // Each find is charged.
        }
    }
}

void pay_for_planning(Engine& engine) {
    constexpr double kWorkPerBody = 20;
    constexpr double kWorkPerContact = 15;
    constexpr int kStepsBetweenCounts = 8;  // Counting them is slow too.
    if (!engine.meter.is_on()) {
        return;
    }
    engine.meter.spend_each(engine.slots.size(), kWorkPerBody);
    engine.meter.spend_each(engine.world.GetContactCount(), kWorkPerContact);
    if (engine.steps % kStepsBetweenCounts == 0) {
        engine.pairs_of_contacts = pairs_of_contacts(engine) / (1 + engine.world.GetContactCount());
    }
}

void pay_for_step(Engine& engine, const Pass& pass) {
    constexpr double kWorkPerBody = 30;
    constexpr double kWorkPerMovingBody = 200;
    constexpr double kWorkPerMovingPart = 80;
    constexpr double kWorkPerJoint = 150;
    constexpr double kWorkPerIdleContact = 30;
    constexpr double kWorkPerContact = 120;
    constexpr double kWorkPerTouch = 400;
    // For each pair that it finds again, Box2D goes through all that one of the bodies has.
    constexpr double kWorkPerPairOfContacts = 1;
    if (!engine.meter.is_on()) {
        return;
    }
    const double solving = 1.0 * pass.pace.iterations / kTuning.velocity_iterations;
    // What the steps have added since the plan was made belongs to the groups that moved.
    const int contacts =
        pass.contacts + std::max(0, engine.world.GetContactCount() - pass.contacts_in_world);
    double work = kWorkPerIdleContact * engine.world.GetContactCount() +
                  (kWorkPerContact + kWorkPerPairOfContacts * engine.pairs_of_contacts) * contacts +
                  kWorkPerTouch * solving * pass.touches;
    for (const Slot& slot : engine.slots) {
        work += kWorkPerBody;
        if (slot.is_moving()) {
            work += kWorkPerMovingBody + kWorkPerMovingPart * slot.parts +
                    kWorkPerJoint * solving * slot.joints;
        }
    }
    engine.meter.spend(work);
}

}  // namespace shatterbox
