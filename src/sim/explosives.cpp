#include "sim/explosives.hpp"

#include <algorithm>
#include <cmath>

#include "sim/blast.hpp"

namespace shatterbox {
namespace {

/// Metres, for a square metre of it. It goes as the cube root of the charge, as real blasts do.
constexpr double kBlastRadiusOfUnit = 2.8;
constexpr double kExplosionForce = 14;  ///< Metres a second.
constexpr double kPopSpeed = 4;         ///< Metres a second.

void explode(Stage& stage, int object) {
    double area = 0;
    Vec2 moment(0);
    for (const Piece& piece : stage.pieces()) {
        if (piece.object == object) {
            const double its_area = std::pow(stage.size_of(piece), 2);
            area += its_area;
            moment += piece.motion.position * its_area;
        }
    }
    if (area > 0) {
        blast(stage, {moment / area, kBlastRadiusOfUnit * std::cbrt(area), kExplosionForce});
    }
}

}  // namespace

void light_fuse(Stage& stage, int object, int ticks) {
    if (const Object& target = stage.objects()[object];
        target.is_live() && (target.charge.fuse == 0 || target.charge.fuse > ticks)) {
        stage.set_charge(object, {ticks});
    }
}

void burn_fuses(Stage& stage) {
    std::vector<int> due;
    for (int object = 0; object < std::ssize(stage.objects()); ++object) {
        if (const int fuse = stage.objects()[object].charge.fuse; fuse > 0) {
            stage.set_charge(object, {fuse - 1, fuse == 1});
            if (fuse == 1) {
                due.push_back(object);
            }
        }
    }
    for (const int object : due) {
        explode(stage, object);
    }
}

void pop_balloons(Stage& stage) {
    if (std::ranges::none_of(stage.objects(), &Object::floats)) {
        return;
    }
    const auto is_scrap = [&](const Piece& piece) {
        return piece.depth > 0 && !piece.release && stage.object_of(piece).floats();
    };
    for (std::size_t index = 0; index < stage.pieces().size(); ++index) {
        if (const Piece& piece = stage.pieces()[index]; is_scrap(piece) && piece.body) {
            const Vec2 middle = piece.placement(stage.object_of(piece).whole()->moments.centroid);
            stage.set_velocity(
                index,
                piece.motion.velocity + unit_or_zero(piece.motion.position - middle) * kPopSpeed,
                Random(piece.id).between(-12, 12));
        }
    }
    stage.remove_if(is_scrap);
}

}  // namespace shatterbox
