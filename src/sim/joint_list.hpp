#pragma once

#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "sim/joint.hpp"

namespace shatterbox {

/// A stage's joints in the scene's order, which can also be found by their objects. One that is
/// erased leaves a gap, and the gaps close together when joints are next read. An index never
/// counts them.
class JointList {
public:
    [[nodiscard]] std::size_t size() const { return places_.size(); }

    /// These three close the gaps, so two threads may share a list only once it has been read.
    /// Only `put` may give a joint other objects.
    [[nodiscard]] std::span<Joint> all();
    [[nodiscard]] std::span<const Joint> all() const;
    /// The indices of the joints that hold the object, in order.
    [[nodiscard]] std::vector<std::size_t> indices_of(int object) const;

    /// Adds it, or puts it in place of the one at `index`.
    void put(Joint joint, std::optional<std::size_t> index);
    void erase(std::size_t index);
    void erase_of(int object);

private:
    void close_gaps() const;
    void note_ends(int place) const;
    void forget_ends(int place);
    [[nodiscard]] std::vector<std::size_t> places_of(int object) const;

    mutable std::vector<Joint> joints_;           ///< Gaps included. A place is an index into this.
    mutable std::vector<int> places_;             ///< The place of each joint, by its index.
    mutable std::set<std::pair<int, int>> ends_;  ///< An object, and the place of a joint on it.
};

}  // namespace shatterbox
