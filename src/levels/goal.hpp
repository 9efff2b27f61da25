#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>
#include "geometry/polygon.hpp"

namespace shatterbox {

class Stage;
struct Goal;
struct Piece;

/// Metres across. A crumb that lands on a shelf is too small to see, so it does not lose a level.
constexpr double kCrumbSize = 0.12;

/// How a goal stands at one moment.
struct Standing {
    double measure = 0;   ///< What `pass` and `gold` are compared with.
    double progress = 0;  ///< From 0 to 1.
    bool met = false;
    bool gold = false;
    std::string words{};
};

/// One kind of goal. Each is an entry of the table in goal.cpp.
struct GoalKind {
    enum class Id : std::uint8_t { Below, Bin, Break, Cut };

    Id id;
    std::string_view name;
    Standing (*judge)(const Goal&, const Stage&);
    std::string (*task)(const Goal&);
    std::string (*gold_task)(const Goal&);
};

std::span<const GoalKind> goal_kinds();

struct Goal {
    const GoalKind* kind = nullptr;
    std::vector<std::string> objects;  ///< What it is about; sorted, as is the next.
    std::vector<std::string> keep;     ///< What must stay whole.
    /// The measure that wins, and the better one that earns a star. By kind, it is the height of
    /// the highest piece, the share of the mass in the bin, the largest share of an object in one
    /// piece, or how far the worst part is from an equal share.
    double pass = 0;
    double gold = 0;
    Bounds bin;  ///< Its inside.
    int parts = 2;

    [[nodiscard]] bool is(GoalKind::Id id) const { return kind->id == id; }
    [[nodiscard]] bool is_about(const Stage& stage, int object) const;
    [[nodiscard]] bool keeps(const Stage& stage, int object) const;
    /// Whether the piece is one that must still come down below the line.
    [[nodiscard]] bool is_too_high(const Stage& stage, const Piece& piece) const;
    /// The solid pixels' area of all that it is about, whole, in square metres.
    [[nodiscard]] double whole_area(const Stage& stage) const;
    /// The bin's two sides and its bottom, if there is a bin.
    [[nodiscard]] std::vector<Ring> fixtures() const;
};

}  // namespace shatterbox
