#include "stress/crack_course.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "fracture/crack_lines.hpp"

namespace shatterbox {
namespace {

// These are in sides of a cell.
constexpr double kCourseStep = 0.55;
constexpr double kTipReach = 2.2;  ///< Stress this near the tip of a crack makes that one run on.
constexpr double kTipPull = 2.5;   ///< A crack that comes this near a tip runs into it.

/// Where the tension is less than this share of that at the start, the crack will be driven by
/// stress that only the crack itself brings there, and goes straight on.
constexpr float kSteeringShare = 0.35F;
constexpr double kMostLean = 32 * kRadiansPerDegree;
constexpr double kMostSwerve = 20 * kRadiansPerDegree;
/// The cosine between a crack and the way that the stress would run one, for that to open it.
constexpr double kLeastOpening = 0.5;
constexpr double kBendShare = 0.7;
constexpr double kPastTheSurface = 2;  ///< Pixels.

/// Of the tips near `start` that a crack along `across` would open, the one that is pulled hardest.
const Tip* opened_tip(const StressField& field, std::span<const Tip> tips, Vec2 start,
                      Vec2 across) {
    const double reach = kTipReach * field.grid->side();
    const Tip* best = nullptr;
    double hardest = 0;
    for (const Tip& tip : tips) {
        const Vec2 end = tip.path.back();
        if (glm::distance(end, start) > reach ||
            std::abs(glm::dot(across, unit_or_zero(end - tip.path.front()))) < kLeastOpening) {
            continue;
        }
        double pull = 0;
        for (const int near :
             field.grid->patch_around(end - heading_at_end(tip.path) * reach / 4.0, reach / 2)) {
            pull += field.cells[near].tension - kCompressionRatio * field.cells[near].crushing;
        }
        if (pull > hardest) {
            hardest = pull;
            best = &tip;
        }
    }
    return best;
}

class CrackRunner {
public:
    CrackRunner(const StressField& field, int cell, const RunMask& solid, const Damage& damage,
                double bend)
        : through(damage.through_paths()),
          tips(tips_of(damage, solid)),
          field_(&field),
          solid_(&solid),
          least_steering_(kSteeringShare * field.cells[cell].tension),
          bend_(bend) {}

    /// One arm of a crack, and where its break ends.
    struct Arm {
        Polyline path;
        Vec2 far_end{};
    };

    Arm run(Vec2 start, Vec2 across, Random& random) const {
        const Vec2 first_way = easiest_way(start, across);
        const double side = field_->grid->side();
        Polyline path{start};
        Vec2 way = first_way;
        for (bool is_inside = true; is_inside;) {
            if (const Tip* tip = tip_ahead(path.back(), way)) {
                path.push_back(tip->path.back());
                path.push_back(path.back() - heading_at_end(tip->path) * kPastTheSurface);
                return {std::move(path), tip->path.front()};
            }
            way = steered(path.back(), way, first_way);
            const Vec2 step = direction(angle_of(way) + kBendShare * random.between(-bend_, bend_));
            const double length = std::max(2.0, side * kCourseStep * random.between(0.6, 1.4));
            const std::optional<double> gap = distance_to_gap(path.back(), step, length);
            path.push_back(path.back() + step * (gap ? *gap + kPastTheSurface : length));
            is_inside = !gap;
        }
        Vec2 end = path.back();
        if (const std::optional<Meeting> meeting = first_meeting(path, through)) {
            path = stopped_at(std::move(path), through);
            const Polyline& met = through[meeting->other];
            end = std::ranges::max({path.back(), met.front(), met.back()}, {}, [&](Vec2 point) {
                const Vec2 gap = point - path.back();
                return glm::dot(gap, first_way) - std::abs(cross(gap, first_way));
            });
        }
        return {std::move(path), end};
    }

    std::vector<Polyline> through;
    std::vector<Tip> tips;

private:
    /// A crack leans toward where it has less far to go, such as a notch on the other side.
    [[nodiscard]] Vec2 easiest_way(Vec2 start, Vec2 across) const {
        constexpr int kWaysToEachSide = 4;
        constexpr double kCostOfLeaning = 0.35;  // For a radian.
        const double step = std::max(1.0, field_->grid->side() / 4.0);
        Vec2 best = across;
        double least = std::numeric_limits<double>::infinity();
        for (int i = -kWaysToEachSide; i <= kWaysToEachSide; ++i) {
            const double lean = kMostLean * i / kWaysToEachSide;
            const Vec2 way = direction(angle_of(across) + lean);
            double length = step;
            while (length < least && contains(*solid_, pixel_at(start + way * length))) {
                length += step;
            }
            if (const double cost = length * (1 + kCostOfLeaning * std::abs(lean)); cost < least) {
                least = cost;
                best = way;
            }
        }
        return best;
    }

    /// Any gap counts, however narrow, since the tip of a notch is one.
    [[nodiscard]] std::optional<double> distance_to_gap(Vec2 from, Vec2 way, double length) const {
        const int steps = static_cast<int>(std::ceil(length));
        for (int step = 1; step <= steps; ++step) {
            if (const double distance = length * step / steps;
                !contains(*solid_, pixel_at(from + way * distance))) {
                return distance;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] const Tip* tip_ahead(Vec2 point, Vec2 way) const {
        const auto found = std::ranges::find_if(tips, [&](const Tip& tip) {
            const Vec2 gap = tip.path.back() - point;
            const double pull = std::max(kTipPull * field_->grid->side(), length_of(tip.path) / 2);
            return glm::length(gap) < pull && glm::dot(gap, way) > -field_->grid->side() &&
                   glm::dot(tip.path.back() - tip.path.front(), way) < 0;
        });
        return found != tips.end() ? &*found : nullptr;
    }

    [[nodiscard]] Vec2 steered(Vec2 point, Vec2 way, Vec2 first_way) const {
        const CellStress& here = field_->cells[field_->grid->nearest(point)];
        const Vec2 across = perpendicular(Vec2(here.pull));
        if (here.tension > least_steering_) {
            way += across * glm::dot(across, way);
        }
        const double swerve = std::atan2(cross(first_way, way), glm::dot(first_way, way));
        return direction(angle_of(first_way) + std::clamp(swerve, -kMostSwerve, kMostSwerve));
    }

    const StressField* field_;
    const RunMask* solid_;
    float least_steering_;
    double bend_;
};

}  // namespace

CrackCourse course_from(const StressField& field, int cell, const RunMask& solid,
                        const Damage& damage, double bend, Random& random) {
    const CrackRunner runner(field, cell, solid, damage, bend);
    const Vec2 start = centre_of(nearest_pixel(solid, field.cells[cell].point));
    const Vec2 across = perpendicular(Vec2(field.cells[cell].pull));
    if (const Tip* tip = opened_tip(field, runner.tips, start, across)) {
        const Vec2 so_far = unit_or_zero(tip->path.back() - tip->path.front());
        const CrackRunner::Arm arm = runner.run(
            tip->path.back(), unit_or_zero(so_far + across * glm::dot(across, so_far)), random);
        Polyline path = tip->path;
        path.insert(path.end(), arm.path.begin() + 1, arm.path.end());
        return {std::move(path), tip->crack, length_of(tip->path), arm.far_end};
    }
    CrackRunner::Arm back = runner.run(start, across, random);
    CrackRunner::Arm on = runner.run(start, -across, random);
    if (length_of(back.path) > length_of(on.path)) {
        std::swap(back, on);
    }
    std::ranges::reverse(back.path);
    back.path.insert(back.path.end(), on.path.begin() + 1, on.path.end());
    return {.path = std::move(back.path), .far_end = on.far_end};
}

}  // namespace shatterbox
