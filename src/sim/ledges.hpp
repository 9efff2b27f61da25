#pragma once

#include <optional>
#include <span>
#include <vector>

#include "geometry/plate.hpp"
#include "geometry/polygon.hpp"
#include "geometry/work_budget.hpp"

namespace shatterbox {

/// Something that keeps still in the plane, and so may have ledges.
struct Bearer {
    static constexpr int kNoObject = -1;

    std::span<const Ring> outlines;
    Affine placement{};
    int object = kNoObject;
    bool is_fixed = true;
    bool bears_own_shards = false;
};

/// The upward faces of things in the plane, where they are open and not steep. They are found in
/// narrow upright columns, so that looking under a plate costs the same however many there are.
class Ledges {
public:
    /// A face, or several that continue each other, from left to right in metres.
    struct Span {
        double left = 0;
        double right = 0;
    };

    struct Spot {
        int ledge = 0;  ///< Index into the spans.
        double height = 0;
        double slope = 0;
    };

    Ledges() = default;
    Ledges(std::span<const Bearer> bearers, WorkMeter meter);

    [[nodiscard]] std::span<const Span> spans() const { return spans_; }
    /// The most that lie over one another.
    [[nodiscard]] std::size_t storeys() const { return storeys_; }

    /// The highest ledge under `place` that can catch a plate of that gyration, which is a shard of
    /// `object`.
    [[nodiscard]] std::optional<Spot> under(Vec3 place, double gyration, int object) const;

private:
    /// Where an outline crosses the middle of a column.
    struct Face {
        double height = 0;
        double slope = 0;
        int bearer = 0;
        bool is_upward = false;
        bool is_covered = false;
        /// The object whose shards pass it, as those from a hole pass the rim of the hole.
        int passed_by = Bearer::kNoObject;
        int ledge = 0;
    };
    using Column = std::vector<Face>;  ///< The highest face comes first.

    [[nodiscard]] double middle_of(std::size_t column) const {
        return left_ + (static_cast<double>(column) + 0.5) * width_;
    }
    void lay_out_columns(std::span<const Bearer> bearers, WorkMeter meter);
    void add_faces(const Bearer& bearer, int index, WorkMeter meter);
    void mark_covered_faces(std::span<const Bearer> bearers);
    void mark_overhung_faces(std::span<const Bearer> bearers);
    void keep_open_faces(std::size_t bearer_count);
    /// Gives the face the ledge of one to its left that it continues, if there is one.
    bool continue_ledge(std::size_t column, Face& face);
    void join_faces();

    double left_ = 0;
    double width_ = 1;  ///< Metres, of a column.
    std::vector<Column> columns_;
    std::vector<Span> spans_;
    std::size_t storeys_ = 0;
};

}  // namespace shatterbox
