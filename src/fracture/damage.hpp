#pragma once

#include <limits>
#include <memory>
#include <vector>

#include "fracture/run_mask.hpp"
#include "geometry/polygon.hpp"

namespace shatterbox {

constexpr double kWholePiece = std::numeric_limits<double>::infinity();

/// A crack that has not parted its piece. It is in the pixels of the image.
struct Crack {
    Polyline path;
    /// A shallow crack only weakens the piece, until that lets go along all of its cracks.
    bool is_through = true;
    /// The ticks at which it is seen to leave its first point, and to reach its last.
    double start = 0;
    double end = 0;
};

/// Around any damage, the material is weaker.
struct Bruise {
    Vec2 centre{};
    double radius = 0;
    double depth = 1;  ///< From 0 to 1.
};

/// A strike that was too weak to break anything off.
struct Dent {
    Vec2 centre{};
    double reach = kWholePiece;
    double power = 0;
};

/// What has been done to a piece without parting it.
struct Damage {
    std::vector<Crack> cracks;
    std::vector<Bruise> bruises;
    std::vector<Dent> dents;

    [[nodiscard]] double power() const;
    [[nodiscard]] std::vector<Polyline> paths() const;
    [[nodiscard]] std::vector<Polyline> through_paths() const;
    /// The tick by which all of its cracks have run.
    [[nodiscard]] double end() const;

    /// What a part of the piece has of it, or null if that is nothing.
    [[nodiscard]] std::shared_ptr<const Damage> within(const RunMask& solid) const;
};

/// The free end of a crack that goes through the piece.
struct Tip {
    std::size_t crack = 0;
    Polyline path;  ///< Toward the tip.
};

std::vector<Tip> tips_of(const Damage& damage, const RunMask& solid);

}  // namespace shatterbox
