#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>

namespace shatterbox {

/// Union-find. A set's root is its lowest member.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t size) : parents_(size) {
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    int root(int member) {
        while (parents_[member] != member) {
            parents_[member] = parents_[parents_[member]];
            member = parents_[member];
        }
        return member;
    }

    /// Returns the joined set's root.
    int join(int a, int b) {
        const int root_a = root(a);
        const int root_b = root(b);
        return parents_[std::max(root_a, root_b)] = std::min(root_a, root_b);
    }

private:
    std::vector<int> parents_;
};

}  // namespace shatterbox
