#include "fracture/local_strike.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "fracture/borders.hpp"
#include "fracture/breach.hpp"
#include "fracture/crack_lines.hpp"
#include "fracture/crack_walk.hpp"

namespace shatterbox {
namespace {

/// Of a strike's reach: how far its cracks run at no power, and how much further at full power.
constexpr double kFeeblestRun = 0.2;
constexpr double kRunForPower = 0.7;
/// Of that run: the little star that marks where it landed.
constexpr double kStarShare = 0.16;
constexpr int kStarPoints = 7;

/// The part of the path that is within `radius` of `centre`, from its nearer end outward.
Polyline near_part(Polyline path, Vec2 centre, double radius) {
    if (glm::distance(path.back(), centre) < glm::distance(path.front(), centre)) {
        std::ranges::reverse(path);
    }
    const auto is_near = [&](Vec2 point) { return glm::distance(point, centre) < radius; };
    const auto first = std::ranges::find_if(path, is_near);
    const auto last = std::find_if_not(first, path.end(), is_near);
    Polyline part(first, last);
    if (!part.empty() && last != path.end()) {
        part.push_back(part.back() + unit_or_zero(*last - part.back()) *
                                         (radius - glm::distance(part.back(), centre)));
    }
    return part;
}

std::vector<Polyline> pattern_within(const RunMask& solid, Pixel pixel, double radius,
                                     const StrikeSettings& settings, Random& random) {
    if (settings.map != nullptr) {
        return strike(solid, pixel, settings).cracks;
    }
    const Pixel half(static_cast<int>(std::ceil(radius)));
    return pattern_cracks(
        {pixel, {pixel - half, pixel + half + 1}, material_sector(solid, pixel), settings.grain},
        settings.cracks, settings, random);
}

/// Cracks the piece, and parts nothing.
Strike dent(const RunMask& solid, Damage damage, Pixel pixel, const Bite& bite,
            StrikeSettings settings) {
    const Vec2 centre = centre_of(pixel);
    const double power = damage.power() + bite.power;
    const double radius = std::min(bite.reach / (kFeeblestRun + kRunForPower),
                                   CrackSite{pixel, box_of(solid)}.reach()) *
                          (kFeeblestRun + kRunForPower * power);
    CrackStyle& style = settings.cracks;
    style.segment = std::max(2.0, std::min(style.segment, radius / 6));
    Random random(hash_combine(generator_for(solid, pixel, settings.seed).below(1 << 30),
                               damage.dents.size()));
    const std::vector<Polyline> older = damage.paths();
    pay_for_meetings(older, settings);

    Strike result;
    for (Polyline& path : pattern_within(solid, pixel, radius, settings, random)) {
        result.cracks.push_back(stopped_at(
            near_part(std::move(path), centre, radius * random.between(0.55, 1)), older));
    }
    for (int i = 0; i < kStarPoints; ++i) {
        result.cracks.push_back(
            crack_of_length(centre, (i + random.between(0, 0.8)) * 2 * kPi / kStarPoints,
                            radius * kStarShare * random.between(0.3, 1), style, random.fork()));
    }
    for (const Polyline& old : older) {
        if (const double room = radius - glm::distance(old.back(), centre);
            room > 0 && ends_freely(old, solid, older)) {
            result.cracks.push_back(
                stopped_at(crack_of_length(old.back(), angle_of(heading_at_end(old)),
                                           room * random.between(0.3, 0.8), style, random.fork()),
                           older));
        }
    }
    std::erase_if(result.cracks, [](const Polyline& path) { return length_of(path) < 1; });
    const auto tick_at = [&](Vec2 point) {
        return std::lerp(bite.start, bite.end,
                         std::min(1.0, glm::distance(point, centre) / radius));
    };
    for (const Polyline& path : result.cracks) {
        damage.cracks.push_back({path, false, tick_at(path.front()), tick_at(path.back())});
    }
    damage.bruises.push_back({centre, radius, power});
    damage.dents.push_back({centre, bite.reach, bite.power});
    result.damage = std::move(damage);
    result.only_cracks = true;
    return result;
}

}  // namespace

Strike strike_with(const RunMask& solid, Damage damage, Pixel pixel, const Bite& bite,
                   StrikeSettings settings) {
    if (damage.power() + bite.power < kFullPower) {
        return dent(solid, std::move(damage), pixel, bite, settings);
    }
    if (bite.reach >= CrackSite{pixel, box_of(solid)}.reach()) {
        settings.old_cracks = damage.paths();
        return strike(solid, pixel, settings);
    }
    Random random = generator_for(solid, pixel, settings.seed);
    std::vector<Zone> zones{crater_at(centre_of(pixel), std::max(1.0, bite.reach), random)};
    if (bite.power < kFullPower) {  // The earlier ones that it completes let go with it.
        std::erase_if(damage.dents, [&](const Dent& earlier) {
            if (earlier.reach != kWholePiece) {
                zones.push_back(crater_at(earlier.centre, earlier.reach, random));
            }
            return earlier.reach != kWholePiece;
        });
    }
    const std::size_t old_cracks = damage.cracks.size();
    Strike result = break_out(solid, std::move(damage), zones, settings);
    for (Crack& crack : std::span(result.damage.cracks).subspan(old_cracks)) {
        crack.start = std::midpoint(bite.start, bite.end);
        crack.end = bite.end;
    }
    return result;
}

}  // namespace shatterbox
