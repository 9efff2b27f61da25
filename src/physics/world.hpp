#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "geometry/work_budget.hpp"
#include "physics/body.hpp"
#include "physics/joint.hpp"

namespace shatterbox {

struct Engine;
struct Slot;

/// What a step has to go through.
struct Work {
    int parts = 0;
    int contacts = 0;  ///< Pairs of parts that are near each other.
};

/// Rigid bodies in metres, with y up. Callers hold ids and never see Box2D. Using the id of a
/// body that is gone throws std::logic_error.
class World {
public:
    World();
    World(World&&) noexcept;
    World& operator=(World&&) noexcept;
    /// The same bodies, under the same ids. All copies of a world go on alike, though not exactly
    /// as it does itself: Box2D's results depend on the order in which contacts arose.
    World(const World& other);
    World& operator=(const World&) = delete;
    ~World();

    /// A loose body that overlaps something badly is moved to the nearest free place.
    BodyId create(const BodyDefinition& definition);
    /// Creates the body, in place of the one that `id` names if that exists, and renews `id`.
    void put(BodyId& id, const BodyDefinition& definition);
    void destroy(BodyId id);
    /// Starts afresh, with no body and no gravity.
    void clear();
    [[nodiscard]] bool has(BodyId id) const;

    /// Downward, in metres a second squared.
    void set_gravity(double gravity);
    void set_surface(BodyId id, Surface surface);

    /// A body that is welded shares the change with the others in the next step.
    void set_velocity(BodyId id, Vec2 velocity, double spin);

    /// All that there are for the next step, between bodies that exist. One that keeps its place in
    /// the list, and its definition, goes on as it was. Welded bodies move as one, and each keeps
    /// its id.
    void set_joints(std::span<const std::optional<JointDefinition>> joints);
    /// What making, destroying and waking bodies has cost in searches since the last call.
    double take_unpaid_work();
    /// If the meter throws, the world is good only to be cleared.
    void step(double seconds, WorkMeter meter = {});
    /// Newton seconds that the joint at that place bore in the last step.
    [[nodiscard]] double impulse_on(std::size_t joint) const;

    // These two are as they were when the bodies last moved, so they hold for sleepers too.
    [[nodiscard]] Pull pull_of(std::size_t joint) const;
    /// It includes the touches that bear nothing.
    [[nodiscard]] std::vector<Pressure> pressures_on(BodyId id) const;

    /// Those of the last step.
    [[nodiscard]] std::span<const Impact> impacts() const;

    [[nodiscard]] Motion motion(BodyId id) const;
    [[nodiscard]] bool awake(BodyId id) const;

    [[nodiscard]] std::vector<int> contacts_by_slot() const;
    [[nodiscard]] Work work() const;

private:
    [[nodiscard]] Slot& slot(BodyId id) const;
    /// The slot that has Box2D's body for it, which is not its own if it is welded.
    [[nodiscard]] Slot& carrier(BodyId id) const;

    std::unique_ptr<Engine> engine_;
    std::ptrdiff_t reported_ = 0;  ///< Impacts.
};

}  // namespace shatterbox
