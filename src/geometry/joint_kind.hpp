#pragma once

#include <cstdint>

namespace shatterbox {

enum class JointKind : std::uint8_t { Rope, Hinge, Weld, Spring };

/// Whether it runs between two points, where the others hold two things at one.
constexpr bool spans(JointKind kind) {
    return kind == JointKind::Rope || kind == JointKind::Spring;
}

}  // namespace shatterbox
