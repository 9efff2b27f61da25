#pragma once

#include <cstdint>

namespace shatterbox {

/// Folds `value` into `state`. Good enough for seeds and for telling two runs apart.
constexpr std::uint64_t hash_combine(std::uint64_t state, std::uint64_t value) {
    std::uint64_t mixed = (state ^ value) + 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ (mixed >> 30U)) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ (mixed >> 27U)) * 0x94d049bb133111ebU;
    return (mixed ^ (mixed >> 31U)) + state * 3;
}

/// A seeded generator. The standard distributions differ between libraries, so we use none.
class Random {
public:
    explicit Random(std::uint64_t seed) : key_(hash_combine(0, seed)) {}

    /// From `low` up to, but not including, `high`.
    double between(double low, double high) {
        return low +
               (high - low) * static_cast<double>(hash_combine(key_, ++draws_) >> 11U) * 0x1p-53;
    }

    /// From 0 to count - 1.
    int below(int count) { return static_cast<int>(between(0, count)); }

    /// A generator of its own, whose use leaves this one's later draws as they are.
    Random fork() { return Random(hash_combine(key_, ++draws_)); }

private:
    std::uint64_t key_;
    std::uint64_t draws_ = 0;
};

}  // namespace shatterbox
