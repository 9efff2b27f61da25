#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace shatterbox {

/// A new kind needs a row in the table below. The compiler then points to the switches that make it
/// in Box2D and draw it.
enum class JointKind : std::uint8_t { Rope, Hinge, Weld, Spring, Count };

/// What a kind of joint is called, and what it can do.
struct JointTraits {
    JointKind kind;
    std::string_view name;
    const char* summary;  ///< The Join tool shows this.
    /// It runs between two points and has a length. The others hold two things at one point.
    bool spans = false;
    /// It sags when it is slack, and it can be sliced and burnt.
    bool is_cord = false;
    /// It bounces about its length, at its `frequency`.
    bool is_elastic = false;
    /// It turns, so it can have a motor and limits.
    bool turns = false;
    /// What it holds moves as one body.
    bool is_rigid = false;
};

// clang-format off
constexpr auto kJointKinds = std::to_array<JointTraits>({
    {.kind = JointKind::Rope, .name = "rope", .summary = "Slice it, or light it with burning wood",
     .spans = true, .is_cord = true},
    {.kind = JointKind::Hinge, .name = "hinge", .summary = "It turns, and may have a motor",
     .turns = true},
    {.kind = JointKind::Weld, .name = "weld", .summary = "It holds two things as one",
     .is_rigid = true},
    {.kind = JointKind::Spring, .name = "spring", .summary = "It pulls and pushes",
     .spans = true, .is_elastic = true},
});
// clang-format on

static_assert(
    [] {
        std::size_t row = 0;
        for (const JointTraits& traits : kJointKinds) {
            if (static_cast<std::size_t>(traits.kind) != row++) {
                return false;
            }
        }
        return row == static_cast<std::size_t>(JointKind::Count);
    }(),
    "The table must have a row for each kind of joint, in the enum's order.");

constexpr const JointTraits& traits_of(JointKind kind) {
    return kJointKinds.at(static_cast<std::size_t>(kind));
}

constexpr bool spans(JointKind kind) {
    return traits_of(kind).spans;
}

}  // namespace shatterbox
