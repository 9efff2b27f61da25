#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "physics/world.hpp"
#include "sim/fragment.hpp"
#include "sim/object.hpp"

namespace shatterbox {

/// The live fragments, in one array whose room is used again. Those of a frozen object stand still
/// and do not age.
class FragmentPool {
public:
    /// The pool's bodies live in `world`, and its fragments belong to `objects`.
    struct Context {
        World* world;
        std::span<const Object> objects;
        const Settings* settings;
    };

    [[nodiscard]] std::span<const Fragment> live() const { return live_; }
    [[nodiscard]] std::int64_t area() const { return area_; }

    /// It gets a body if its type has one, unless there are `max_pieces` such bodies already.
    void add(Fragment fragment, const Context& context);

    /// Follows a step of the world. Returns the area that expired.
    std::int64_t step(const Context& context);

    /// Returns their area.
    std::int64_t remove_of(int object, const Context& context);

    /// Pins or frees the object's bodies, after it has been frozen or thawed.
    void refresh_bodies(int object, const Context& context);

    /// Makes every body again, in a new world.
    void rebuild_bodies(const Context& context);

private:
    static void put_body(Fragment& fragment, const Context& context);
    void remove(std::size_t index, const Context& context);

    std::vector<Fragment> live_;
    std::int64_t area_ = 0;
    int bodies_ = 0;
};

}  // namespace shatterbox
