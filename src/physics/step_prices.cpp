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

void pay_for_substep(Engine& engine) {
    constexpr double kWorkPerBody = 30;
    constexpr double kWorkPerMovingBody = 200;
    constexpr double kWorkPerMovingPart = 80;
    constexpr double kWorkPerJoint = 150;
    constexpr double kWorkPerContact = 150;
    constexpr double kWorkPerTouch = 400;
    // For each pair that it finds again, Box2D goes through all that one of the bodies has.
    constexpr double kWorkPerPairOfContacts = 1;
    constexpr int kStepsBetweenCounts = 8;  // Counting them is slow too.
    if (!engine.meter.is_on()) {
        return;
    }
    if (engine.steps % kStepsBetweenCounts == 0) {
        engine.pairs_of_contacts = pairs_of_contacts(engine);
    }
    double work = kWorkPerContact * engine.world.GetContactCount() +
                  kWorkPerPairOfContacts * engine.pairs_of_contacts +
                  kWorkPerTouch * static_cast<double>(engine.contacts.touches.size());
    for (const Slot& slot : engine.slots) {
        work += kWorkPerBody;
        if (slot.is_moving()) {
            work +=
                kWorkPerMovingBody + kWorkPerMovingPart * slot.parts + kWorkPerJoint * slot.joints;
        }
    }
    engine.meter.spend(work);
}

}  // namespace shatterbox
