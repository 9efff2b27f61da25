// Box2D's bodies are rigid, so it cannot tell how a weight is shared among its supports, and puts
// all of it on a few corners. What lies under a piece is therefore given to the structure as
// bearings, whose shares follow from how the piece bends. All else is a load as Box2D found it.

#include "sim/burden.hpp"

#include <algorithm>

namespace shatterbox {
namespace {

constexpr double kLeastUpward = 0.3;  ///< Of a push from something loose, for that to be a bearing.
constexpr double kSameWay = 0.9;      ///< The cosine between two touches of one face.
/// Of its weight. With less from all its bearings, it is falling past them.
constexpr double kLeastBorne = 0.05;
constexpr int kMostBearings = 16;
constexpr int kHooks = 8;
/// Of its weight. A picture on the wall should take holes and cracks, and tear only when it is left
/// hanging by a thread.
constexpr double kFeltByHanging = 0.04;

/// The touches with one other body that push one way.
struct Face {
    std::vector<Pressure> touches;
    double push = 0;
    double friction = 0;
};

std::vector<Face> faces_of(const std::vector<Pressure>& pressures) {
    std::vector<Face> faces;
    for (const Pressure& pressure : pressures) {
        auto face = std::ranges::find_if(faces, [&](const Face& known) {
            return known.touches[0].other == pressure.other &&
                   glm::dot(known.touches[0].normal, pressure.normal) > kSameWay;
        });
        face = face != faces.end() ? face : faces.emplace(faces.end());
        face->touches.push_back(pressure);
        face->push += pressure.pushes[0] + pressure.pushes[1];
        face->friction += pressure.friction;
    }
    return faces;
}

Vec2 up_on(const Stage& stage) {
    return {0, stage.settings()[Setting::Gravity] < 0 ? -1 : 1};
}

/// They are spread along each touch, and lean as far as friction does there.
void add_bearings(const Piece& piece, const Face& face, std::vector<Bearing>& bearings) {
    const double lean = face.push > 0 ? face.friction / face.push : 0;
    const double spacing = glm::length(Vec2(piece.shape->box.size())) / kMostBearings;
    for (const Pressure& touch : face.touches) {
        const Vec2 from = piece.placement.unapply(touch.points[0]);
        const Vec2 to = piece.placement.unapply(touch.points[1]);
        const Vec2 way =
            in_image(piece, unit_or_zero(touch.normal + perpendicular(touch.normal) * lean));
        const int gaps = static_cast<int>(std::ceil(glm::distance(from, to) / spacing - 0.05));
        for (int i = 0; i <= gaps; ++i) {
            bearings.push_back({glm::mix(from, to, 1.0 * i / std::max(1, gaps)), way,
                                glm::distance(from, to) / std::max(1, gaps) / 2});
        }
    }
}

/// It keeps those that are farthest apart.
void thin_bearings(std::vector<Bearing>& bearings) {
    if (std::ssize(bearings) <= kMostBearings) {
        return;
    }
    std::vector<double> gaps(bearings.size(), std::numeric_limits<double>::infinity());
    std::vector<Bearing> kept{
        std::ranges::min(bearings, {}, [](const Bearing& each) { return each.point.x; })};
    while (std::ssize(kept) < kMostBearings) {
        for (std::size_t i = 0; i < bearings.size(); ++i) {
            gaps[i] = std::min(gaps[i], glm::distance(bearings[i].point, kept.back().point));
        }
        kept.push_back(bearings[std::ranges::max_element(gaps) - gaps.begin()]);
    }
    bearings = std::move(kept);
}

void add_loads(const Piece& piece, const Face& face, std::vector<Load>& loads) {
    for (const Pressure& touch : face.touches) {
        if (const double push = touch.pushes[0] + touch.pushes[1]; push > 0) {
            const double share = touch.pushes[1] / push;
            const Vec2 from = piece.placement.unapply(touch.points[0]);
            const Vec2 to = piece.placement.unapply(touch.points[1]);
            const Vec2 force =
                (touch.normal + perpendicular(touch.normal) * face.friction / face.push) * push;
            loads.push_back({glm::mix(from, to, share), in_image(piece, force), 0,
                             std::min(share, 1 - share) * glm::distance(from, to)});
        }
    }
}

/// Points of the outline that lie farthest that way in the world, one in each strip across it.
std::vector<Vec2> rim_toward(const Piece& piece, Vec2 way, int strips) {
    const Bounds box = piece.world_bounds();
    std::vector<std::optional<Vec2>> best(strips);
    for (const Ring& outline : piece.shape->collider.outlines) {
        for_each_edge(outline, [&](Vec2 from, Vec2 to) {
            const Vec2 a = piece.placement(from);
            const Vec2 b = piece.placement(to);
            for (int strip = 0; strip < strips && a.x != b.x; ++strip) {
                const double x = std::lerp(box.min.x, box.max.x, (strip + 0.5) / strips);
                const double share = (x - a.x) / (b.x - a.x);
                const Vec2 point = glm::mix(a, b, share);
                if (share >= 0 && share <= 1 &&
                    glm::dot(point - best[strip].value_or(point - way), way) > 0) {
                    best[strip] = point;
                }
            }
        });
    }
    std::vector<Vec2> points;
    for (const std::optional<Vec2>& point : best) {
        if (point) {
            points.push_back(*point);
        }
    }
    return points;
}

/// What hangs is held all along its top, or the first crack near a hook would tear it down.
std::vector<Bearing> mounted_bearings(const Stage& stage, const Piece& piece,
                                      const Fixing& fixing) {
    const Vec2 up = in_image(piece, up_on(stage));
    std::vector<Bearing> bearings;
    if (fixing.hangs) {
        for (const Vec2 point : rim_toward(piece, up_on(stage), kHooks)) {
            bearings.push_back({piece.placement.unapply(point), up});
        }
        return bearings;
    }
    for (const Vec2 seat : fixing.seats) {  // A shelf is screwed to its brackets.
        bearings.insert(bearings.end(), {{seat, up}, {seat, -up}});
    }
    return bearings;
}

Vec2 weight_of_pixel(const Stage& stage, const Piece& piece, const Fixing& fixing) {
    return in_image(piece, {0, -stage.settings()[Setting::Gravity]}) *
           stage.object_of(piece).mass_per_pixel() * (fixing.hangs ? kFeltByHanging : 1);
}

/// Returns how much of them is the weight of things of another material that hang on the piece.
double add_joint_loads(const Stage& stage, const Piece& piece, std::vector<Load>& loads) {
    const Object& object = stage.object_of(piece);
    const Vec2 scale = object.definition().scale();
    double foreign = 0;
    for (const std::size_t index : stage.joints_of(piece.object)) {
        const Joint& joint = stage.joints()[index];
        const int end = joint.holds[0].piece == piece.id ? 0 : 1;
        if (joint.broken || joint.holds[end].piece != piece.id) {
            continue;
        }
        const Pull pull = stage.pull_of(index);
        const double sign = end == 0 ? 1 : -1;
        loads.push_back({joint.holds[end].point, in_image(piece, pull.force * sign),
                         sign * pull.torque * std::copysign(1 / scale.x, scale.x * scale.y),
                         object.width_of(*piece.shape) / std::abs(scale.x) / 2});
        if (const Hold& other = joint.holds[1 - end];
            !other.is_fixed() && &stage.objects()[other.object].material() != &object.material()) {
            foreign += std::max(0.0, -sign * glm::dot(pull.force, up_on(stage)));
        }
    }
    return foreign;
}

}  // namespace

Vec2 in_image(const Piece& piece, Vec2 way) {
    const Affine& placement = piece.placement.top;
    return Vec2(glm::dot(way, placement.x_axis), glm::dot(way, placement.y_axis)) /
           glm::length(placement.x_axis);
}

Burden burden_on(const Stage& stage, const Piece& piece, const Fixing& fixing) {
    Burden burden{{weight_of_pixel(stage, piece, fixing)}};
    Loading& loading = burden.loading;
    const double weight =
        glm::length(loading.weight) * static_cast<double>(piece.shape->moments.area);
    double borne = 0;
    double foreign = 0;
    for (const Face& face : faces_of(stage.pressures_on(piece))) {
        const Pressure& first = face.touches[0];
        if (!piece.pinned &&
            (first.is_fixed || glm::dot(first.normal, up_on(stage)) > kLeastUpward)) {
            if (first.is_fixed || face.push > 0) {
                add_bearings(piece, face, loading.bearings);
            }
            borne += face.push;
        } else {
            add_loads(piece, face, loading.loads);
            foreign += face.push;
        }
        burden.squeezes.push_back({first.other, face.push});
    }
    thin_bearings(loading.bearings);
    if (piece.pinned) {
        loading.bearings = mounted_bearings(stage, piece, fixing);
    } else if (borne <= kLeastBorne * weight) {
        loading.bearings.clear();
    }
    foreign += piece.is_held ? add_joint_loads(stage, piece, loading.loads) : 0;
    burden.own_share = weight > 0 ? weight / (weight + foreign) : 0;
    burden.total = piece.pinned || !loading.bearings.empty() ? weight : 0;
    for (const Load& load : loading.loads) {
        burden.total += glm::length(load.force);
    }
    return burden;
}

Loading own_weight_on(const Stage& stage, const Piece& piece, const Fixing& fixing) {
    constexpr double kOnTheFloor = 0.03;  // Metres.
    Loading loading{weight_of_pixel(stage, piece, fixing)};
    if (piece.pinned) {
        loading.bearings = mounted_bearings(stage, piece, fixing);
        return loading;
    }
    const Vec2 up = up_on(stage);
    const Bounds box = piece.world_bounds();
    const double floor = std::min(glm::dot(box.min, up), glm::dot(box.max, up));
    std::vector<Vec2> points = rim_toward(piece, -up, 4 * kMostBearings);
    for (const Vec2 point : points) {
        if (glm::dot(point, up) < floor + kOnTheFloor) {
            loading.bearings.push_back({piece.placement.unapply(point), in_image(piece, up)});
        }
    }
    thin_bearings(loading.bearings);
    return loading;
}

std::vector<Bearing> backing_of(const Stage& stage, const Piece& piece, const Fixing& fixing,
                                Vec2 way, BodyId hammer) {
    constexpr double kBehind = -0.5;  // The cosine between its push and the blow.
    if (piece.pinned) {
        return fixing.hangs ? std::vector<Bearing>() : mounted_bearings(stage, piece, fixing);
    }
    std::vector<Bearing> bearings;
    for (Face& face : faces_of(stage.pressures_on(piece))) {
        const Pressure& first = face.touches[0];
        if (first.other != hammer && glm::dot(first.normal, way) < kBehind &&
            (first.is_fixed || glm::dot(first.normal, up_on(stage)) > kLeastUpward)) {
            face.friction = 0;
            add_bearings(piece, face, bearings);
        }
    }
    thin_bearings(bearings);
    return bearings;
}

bool are_alike(const Loading& a, const Loading& b, double slack) {
    constexpr double kSameShare = 0.03;
    const auto are_near = [](Vec2 first, Vec2 second, double gap) {
        return length_squared(first - second) <= gap * gap;
    };
    return are_near(a.weight, b.weight, kSameShare * glm::length(a.weight)) &&
           std::ranges::equal(a.loads, b.loads,
                              [&](const Load& first, const Load& second) {
                                  return are_near(first.point, second.point, slack) &&
                                         are_near(first.force, second.force,
                                                  kSameShare * glm::length(first.force)) &&
                                         std::abs(first.torque - second.torque) <=
                                             kSameShare * std::abs(first.torque);
                              }) &&
           std::ranges::equal(a.bearings, b.bearings,
                              [&](const Bearing& first, const Bearing& second) {
                                  return are_near(first.point, second.point, slack) &&
                                         are_near(first.way, second.way, kSameShare);
                              });
}

}  // namespace shatterbox
