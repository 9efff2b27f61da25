#include "sim/ledges.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

namespace shatterbox {
namespace {

constexpr double kLedgeColumn = 0.08;  ///< Metres.
constexpr double kMostLedgeColumns = 2048;
constexpr double kSteepestLedge = 1.2;
/// Metres. A face with something this close above it is covered, as a brick in a wall is.
constexpr double kLedgeHeadroom = 0.06;
constexpr double kLedgeStep = 0.1;  ///< Metres. A ledge goes on over a step as low as this.
/// Things in the plane have no depth, so a ledge catches what is within this share of its length
/// before or behind it.
constexpr double kLedgeDepthShare = 0.6;
constexpr double kShortestLedge = 2;  ///< Times the gyration of the plate that it bears.

}  // namespace

Ledges::Ledges(std::span<const Bearer> bearers, WorkMeter meter) {
    lay_out_columns(bearers, meter);
    for (int index = 0; index < std::ssize(bearers); ++index) {
        add_faces(bearers[index], index, meter);
    }
    for (Column& column : columns_) {
        std::ranges::stable_sort(column, std::greater(), &Face::height);
    }
    mark_covered_faces(bearers);
    mark_overhung_faces(bearers);
    keep_open_faces(bearers.size());
    join_faces();
}

void Ledges::lay_out_columns(std::span<const Bearer> bearers, WorkMeter meter) {
    constexpr double kWorkPerVertex = 20;
    constexpr double kWorkPerColumn = 100;
    Bounds bounds;
    for (const Bearer& bearer : bearers) {
        for (const Ring& outline : bearer.outlines) {
            meter.spend_each(outline.size(), kWorkPerVertex);
            for (const Vec2 vertex : outline) {
                bounds.include(bearer.placement(vertex));
            }
        }
    }
    if (!bounds.empty()) {
        // The columns stay where they are as things come and go, and so do the ledges' ends.
        width_ = kLedgeColumn;
        while (bounds.size().x > width_ * kMostLedgeColumns) {
            width_ *= 2;
        }
        left_ = std::floor(bounds.min.x / width_) * width_;
        columns_.resize(static_cast<std::size_t>((bounds.max.x - left_) / width_) + 1);
        meter.spend_each(columns_.size(), kWorkPerColumn);
    }
}

void Ledges::add_faces(const Bearer& bearer, int index, WorkMeter meter) {
    constexpr double kWorkPerFace = 150;
    const Affine& placement = bearer.placement;
    const bool is_mirrored = cross(placement.x_axis, placement.y_axis) < 0;
    const auto first_column_from = [&](double x) {
        return static_cast<std::size_t>(std::ceil(std::max(0.0, (x - left_) / width_ - 0.5)));
    };
    for (const Ring& outline : bearer.outlines) {
        for_each_edge(outline, [&](Vec2 start, Vec2 end) {
            const Vec2 from = placement(start);
            const Vec2 to = placement(end);
            const std::size_t last = first_column_from(std::max(from.x, to.x));
            for (std::size_t column = first_column_from(std::min(from.x, to.x)); column < last;
                 ++column) {
                meter.spend(kWorkPerFace);
                const double slope = (to.y - from.y) / (to.x - from.x);
                columns_[column].push_back({from.y + slope * (middle_of(column) - from.x), slope,
                                            index, (to.x < from.x) != is_mirrored});
            }
        });
    }
}

// What merely stands on a fixed shelf does not cover it, since shards can lie beside that in depth.
void Ledges::mark_covered_faces(std::span<const Bearer> bearers) {
    for (Column& column : columns_) {
        auto above = column.begin();
        int solids = 0;
        int fixed_solids = 0;
        for (Face& face : column) {
            for (; above->height > face.height + kLedgeHeadroom; ++above) {
                const int entered = above->is_upward ? 1 : -1;
                solids += entered;
                fixed_solids += bearers[above->bearer].is_fixed ? entered : 0;
            }
            face.is_covered = (bearers[face.bearer].is_fixed ? fixed_solids : solids) > 0;
        }
    }
}

void Ledges::mark_overhung_faces(std::span<const Bearer> bearers) {
    std::vector<const Column*> last_seen_in;  // By object.
    for (Column& column : columns_) {
        for (Face& face : column) {
            if (const Bearer& bearer = bearers[face.bearer]; bearer.object != Bearer::kNoObject) {
                last_seen_in.resize(std::max<std::size_t>(last_seen_in.size(), bearer.object + 1));
                const bool is_topmost =
                    std::exchange(last_seen_in[bearer.object], &column) != &column;
                face.passed_by =
                    is_topmost && bearer.bears_own_shards ? Bearer::kNoObject : bearer.object;
            }
        }
    }
}

// A table that is mostly open is a ledge from end to end, under whatever stands on it.
void Ledges::keep_open_faces(std::size_t bearer_count) {
    std::vector<int> openness(bearer_count);
    for (Column& column : columns_) {
        std::erase_if(column, [](const Face& face) {
            return !face.is_upward || std::abs(face.slope) > kSteepestLedge;
        });
        for (const Face& face : column) {
            openness[face.bearer] += face.is_covered ? -1 : 1;
        }
    }
    for (Column& column : columns_) {
        std::erase_if(column, [&](const Face& face) {
            return face.is_covered && openness[face.bearer] <= 0;
        });
    }
}

// A ledge also goes on over one column that lacks it, such as the gap between two boards.
bool Ledges::continue_ledge(std::size_t column, Face& face) {
    const auto faces_from = [](Column& faces, double height) {
        return std::ranges::lower_bound(faces, height, std::greater(), &Face::height);
    };
    for (std::size_t back = 1; back <= std::min<std::size_t>(2, column); ++back) {
        Column& earlier = columns_[column - back];
        const double expected = face.height - face.slope * width_ * static_cast<double>(back);
        const auto match = faces_from(earlier, expected + kLedgeStep);
        if (match != earlier.end() && match->height > expected - kLedgeStep) {
            face.ledge = match->ledge;
            if (back == 2) {
                Face bridge = face;
                bridge.height = (match->height + face.height) / 2;
                columns_[column - 1].insert(faces_from(columns_[column - 1], bridge.height),
                                            bridge);
            }
            return true;
        }
    }
    return false;
}

void Ledges::join_faces() {
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        storeys_ = std::max(storeys_, columns_[column].size());
        for (Face& face : columns_[column]) {
            if (!continue_ledge(column, face)) {
                face.ledge = static_cast<int>(spans_.size());
                spans_.push_back({middle_of(column) - width_ / 2});
            }
            spans_[face.ledge].right = middle_of(column) + width_ / 2;
        }
    }
}

std::optional<Ledges::Spot> Ledges::under(Vec3 place, double gyration, int object) const {
    const double along = (place.x - left_) / width_;
    if (along < 0 || along >= static_cast<double>(columns_.size())) {
        return std::nullopt;
    }
    const auto column = static_cast<std::size_t>(along);
    const double shortest =
        std::max(kShortestLedge * gyration, std::abs(place.z) / kLedgeDepthShare);
    for (const Face& face : columns_[column]) {
        const double height = face.height + face.slope * (place.x - middle_of(column));
        if (height < place.y + kLedgeStep && face.passed_by != object &&
            spans_[face.ledge].right - spans_[face.ledge].left >= shortest) {
            return Spot{face.ledge, height, face.slope};
        }
    }
    return std::nullopt;
}

}  // namespace shatterbox
