#pragma once

#include <box2d/b2_distance_joint.h>
#include <box2d/b2_revolute_joint.h>

#include <array>

namespace shatterbox {

/// What a hinge, rope or spring bore in its last step, which Box2D starts the next from. The unused
/// ones are null. Box2D shows them only to a derived class.
inline std::array<float*, 5> impulses_of(b2Joint& joint) {
    struct Hinge : b2RevoluteJoint {
        static std::array<float*, 5> of(b2RevoluteJoint& hinge) {
            b2Vec2& point = hinge.*&Hinge::m_impulse;
            return {&point.x, &point.y, &(hinge.*&Hinge::m_motorImpulse),
                    &(hinge.*&Hinge::m_lowerImpulse), &(hinge.*&Hinge::m_upperImpulse)};
        }
    };
    struct Line : b2DistanceJoint {
        static std::array<float*, 5> of(b2DistanceJoint& line) {
            return {&(line.*&Line::m_impulse), &(line.*&Line::m_lowerImpulse),
                    &(line.*&Line::m_upperImpulse)};
        }
    };
    return joint.GetType() == e_revoluteJoint ? Hinge::of(static_cast<b2RevoluteJoint&>(joint))
                                              : Line::of(static_cast<b2DistanceJoint&>(joint));
}

}  // namespace shatterbox
