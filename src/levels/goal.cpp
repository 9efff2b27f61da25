#include "levels/goal.hpp"
#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <functional>
#include "sim/stage.hpp"

namespace shatterbox {
namespace {

/// Metres. More than a shard moves sideways in a step.
constexpr double kBinWall = 0.2;

bool is_listed(const std::vector<std::string>& names, const Stage& stage, int object) {
    return std::ranges::binary_search(names, stage.objects()[object].definition().name);
}

/// The sum of weight(object) over what the goal is about.
template <class Weight>
double sum_over(const Goal& goal, const Stage& stage, Weight weight) {
    double sum = 0;
    for (int object = 0; object < std::ssize(stage.objects()); ++object) {
        sum += goal.is_about(stage, object) ? weight(object) : 0;
    }
    return sum;
}

/// Never zero, even if a script has taken all of it away.
double whole_mass(const Goal& goal, const Stage& stage) {
    return std::numeric_limits<double>::min() + sum_over(goal, stage, [&](int index) {
               const Object& object = stage.objects()[index];
               return object.mass_of(*object.whole());
           });
}

std::string subject(const Goal& goal, std::string_view plural) {
    return goal.objects.size() == 1 ? "the " + goal.objects.front() : std::string(plural);
}

Standing at_most(const Goal& goal, double measure, double progress, std::string words) {
    return {measure, progress, measure <= goal.pass, measure <= goal.gold, std::move(words)};
}

double pixels_above(const Piece& piece, double line) {
    double count = 0;
    for (const Run& run : piece.shape->solid) {
        const double first = piece.placement(Vec2(run.x0, run.y + 0.5)).y;
        const double last = piece.placement(Vec2(run.x1, run.y + 0.5)).y;
        const double rise = std::max(std::abs(last - first), 1e-9);
        count += run.length() * std::clamp((std::max(first, last) - line) / rise, 0.0, 1.0);
    }
    return count;
}

Standing judge_below(const Goal& goal, const Stage& stage) {
    double top = 0;
    double mass_above = 0;
    for (const Piece& piece : stage.pieces()) {
        if (goal.is_about(stage, piece.object) && stage.size_of(piece) >= kCrumbSize) {
            const double its_top = piece.world_bounds().max.y;
            top = std::max(top, its_top);
            if (its_top > goal.pass) {
                mass_above +=
                    pixels_above(piece, goal.pass) * stage.object_of(piece).mass_per_pixel();
            }
        }
    }
    const double below = std::max(0.0, 1 - mass_above / whole_mass(goal, stage));
    return at_most(goal, top, below,
                   top <= goal.pass ? fmt::format("All below, by {:.1f} m", goal.pass - top)
                                    : fmt::format("{:.0f}% below", std::min(99.0, 100 * below)));
}

Standing judge_bin(const Goal& goal, const Stage& stage) {
    const auto mass_inside = [&](int object, Vec2 position, std::int64_t pixels) {
        return goal.bin.overlaps({position, position}) && goal.is_about(stage, object)
                   ? stage.objects()[object].mass_per_pixel() * static_cast<double>(pixels)
                   : 0;
    };
    double mass = 0;
    for (const Piece& piece : stage.pieces()) {
        mass += mass_inside(piece.object, piece.motion.position, piece.shape->moments.area);
    }
    for (const Fragment& fragment : stage.fragments().live()) {
        if (fragment.type->has_body) {
            mass += mass_inside(fragment.object, fragment.motion.position, fragment.area);
        }
    }
    constexpr double kRounding = 1e-9;  // So that all of it is 100%.
    const double share = mass / whole_mass(goal, stage) + kRounding;
    return {share, std::min(1.0, share / goal.pass), share >= goal.pass, share >= goal.gold,
            fmt::format("{:.0f}% in the bin", std::floor(100 * share))};
}

/// Of the object's area. It is 1 only while the object is whole.
double largest_share(const Stage& stage, int object) {
    std::int64_t largest = 0;
    for (const Piece& piece : stage.pieces()) {
        largest = std::max(largest, piece.object == object ? piece.shape->moments.area : 0);
    }
    return static_cast<double>(largest) /
           static_cast<double>(stage.objects()[object].whole()->moments.area);
}

Standing judge_break(const Goal& goal, const Stage& stage) {
    double worst = 0;
    const double broken = sum_over(goal, stage, [&](int object) {
        const double share = largest_share(stage, object);
        worst = std::max(worst, share);
        return share < 1 && share <= goal.pass ? 1 : 0;
    });
    const auto count = static_cast<double>(goal.objects.size());
    return {worst, broken / count, broken == count, broken == count && worst <= goal.gold,
            worst < 1 ? fmt::format("Largest shard {:.0f}%", std::ceil(100 * worst))
                      : fmt::format("{} of {} broken", broken, count)};
}

Standing judge_cut(const Goal& goal, const Stage& stage) {
    const double equal_part = goal.whole_area(stage) / goal.parts;
    std::vector<double> sizes;  // In equal parts.
    for (const Piece& piece : stage.pieces()) {
        if (goal.is_about(stage, piece.object)) {
            sizes.push_back(std::pow(stage.size_of(piece), 2) / equal_part);
        }
    }
    const auto count = std::ranges::count_if(sizes, [&](double size) { return size > goal.pass; });
    std::ranges::sort(sizes, std::greater());
    sizes.resize(goal.parts + 1);
    double worst = sizes.back();  // A scrap may be as large as the error that is allowed.
    double in_place = 0;
    for (const double size : std::span(sizes).first(goal.parts)) {
        worst = std::max(worst, std::abs(size - 1));
        in_place += std::min(size, 1.0);
    }
    return at_most(
        goal, worst, worst <= goal.pass ? 1 : std::max(0.0, (in_place - 1) / (goal.parts - 1)),
        count == goal.parts
            ? fmt::format("{} parts, off by {:.1f}%", count, 100 * worst)
            : fmt::format("{} part{}, not {}", count, count == 1 ? "" : "s", goal.parts));
}

// clang-format off
constexpr auto kKinds = std::to_array<GoalKind>({
    {GoalKind::Id::Below, "below", judge_below,
     [](const Goal& g) { return fmt::format("Bring {} below the line", subject(g, "everything marked")); },
     [](const Goal&) { return std::string("Below the gold line"); }},
    {GoalKind::Id::Bin, "bin", judge_bin,
     [](const Goal& g) { return fmt::format("Get {:.3g}% of {} into the bin", 100 * g.pass, subject(g, "the marked mass")); },
     [](const Goal& g) { return fmt::format("{:.3g}% in the bin", 100 * g.gold); }},
    {GoalKind::Id::Break, "break", judge_break,
     [](const Goal& g) {
         return fmt::format("Break {}{}", subject(g, "all that is marked"),
                            g.pass < 1 ? fmt::format(" into shards of {:.3g}% or less", 100 * g.pass) : "");
     },
     [](const Goal& g) { return fmt::format("No shard over {:.3g}%", 100 * g.gold); }},
    {GoalKind::Id::Cut, "cut", judge_cut,
     [](const Goal& g) { return fmt::format("Split {} into {} parts, equal within {:.3g}%", subject(g, "what is marked"), g.parts, 100 * g.pass); },
     [](const Goal& g) { return fmt::format("Equal within {:.3g}%", 100 * g.gold); }},
});
// clang-format on

}  // namespace

std::span<const GoalKind> goal_kinds() {
    return kKinds;
}

bool Goal::is_about(const Stage& stage, int object) const {
    return is_listed(objects, stage, object);
}

bool Goal::keeps(const Stage& stage, int object) const {
    return is_listed(keep, stage, object);
}

bool Goal::is_too_high(const Stage& stage, const Piece& piece) const {
    return is(GoalKind::Id::Below) && is_about(stage, piece.object) &&
           stage.size_of(piece) >= kCrumbSize && piece.world_bounds().max.y > pass;
}

double Goal::whole_area(const Stage& stage) const {
    return sum_over(*this, stage, [&](int index) {
        const Object& object = stage.objects()[index];
        return static_cast<double>(object.whole()->moments.area) *
               std::pow(object.definition().metres_per_pixel(), 2);
    });
}

std::vector<Ring> Goal::fixtures() const {
    if (!is(GoalKind::Id::Bin)) {
        return {};
    }
    // Each side comes to a ridge, so that nothing stays perched on it.
    const auto side = [&](double left) {
        return Ring{{left, bin.min.y - kBinWall},
                    {left + kBinWall, bin.min.y - kBinWall},
                    {left + kBinWall, bin.max.y - kBinWall / 2},
                    {left + kBinWall / 2, bin.max.y},
                    {left, bin.max.y - kBinWall / 2}};
    };
    return {box_ring(bin.min - Vec2(0, kBinWall), {bin.max.x, bin.min.y}),
            side(bin.min.x - kBinWall), side(bin.max.x)};
}

}  // namespace shatterbox
