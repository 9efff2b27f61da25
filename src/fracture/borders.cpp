#include "fracture/borders.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <span>

#include "geometry/simplify.hpp"

namespace shatterbox {
namespace {

/// Pixels: enough to straighten the steps of a slanted line, and the jog where two cracks meet.
constexpr double kSmoothTolerance = 0.9;
constexpr int kNoLabel = -1;
constexpr int kRowEnd = std::numeric_limits<int>::max();

/// Steps through the columns where a row's label changes.
class RowCursor {
public:
    explicit RowCursor(std::span<const Run> row)
        : rest_(row), next_change_(row.empty() ? kRowEnd : row.front().x0) {}

    [[nodiscard]] int label() const { return label_; }
    [[nodiscard]] int next_change() const { return next_change_; }

    void pass(int x) {
        if (x != next_change_) {
            return;
        }
        if (!rest_.empty() && rest_.front().x0 == x) {
            label_ = rest_.front().label;
            next_change_ = rest_.front().x1;
            rest_ = rest_.subspan(1);
        } else {
            label_ = kNoLabel;
            next_change_ = rest_.empty() ? kRowEnd : rest_.front().x0;
        }
    }

private:
    std::span<const Run> rest_;
    int next_change_;
    int label_ = kNoLabel;
};

/// The pixel corners where borders turn, meet or end, and the straight edges between them.
class BorderGraph {
public:
    explicit BorderGraph(const LabelMap& map) {
        nodes_.reserve(map.size());
        std::span<const Run> rest(map);
        std::span<const Run> above;
        while (!rest.empty() || !above.empty()) {
            const int y = above.empty() ? rest.front().y : above.front().y + 1;
            const auto row_end =
                std::ranges::find_if(rest, [y](const Run& run) { return run.y != y; });
            const std::span<const Run> below(rest.begin(), row_end);
            add_line(y, RowCursor(above), RowCursor(below));
            rest = rest.subspan(below.size());
            above = below;
        }
    }

    /// Calls visit(corners) for each chain, and uses the graph up.
    template <class Visit>
    void take_chains(Visit visit) {
        std::vector<Pixel> corners;
        for (const bool loops : {false, true}) {
            for (int start = 0; start < static_cast<int>(nodes_.size()); ++start) {
                while (nodes_[start].degree > 0 && (loops || nodes_[start].ends_chains)) {
                    take_chain(start, corners);
                    visit(corners);
                }
            }
        }
    }

private:
    struct Node {
        Pixel corner{};
        bool ends_chains = false;
        int degree = 0;
        std::array<int, 4> neighbours{};
    };

    static bool differ(int a, int b) { return a != b && a != kNoLabel && b != kNoLabel; }

    void add_line(int y, RowCursor above, RowCursor below) {
        hanging_.swap(arriving_);
        hanging_.clear();
        auto from_above = arriving_.begin();
        for (int x = 0; (x = std::min(above.next_change(), below.next_change())) != kRowEnd;) {
            const int above_left = above.label();
            const int below_left = below.label();
            above.pass(x);
            below.pass(x);
            const bool up = differ(above_left, above.label());
            const bool down = differ(below_left, below.label());
            const bool left = differ(above_left, below_left);
            const bool right = differ(above.label(), below.label());
            const int degree = int{up} + int{down} + int{left} + int{right};
            if (up && down && degree == 2) {
                hanging_.push_back(*from_above++);
            } else if (degree > 0) {
                const int node = static_cast<int>(nodes_.size());
                nodes_.emplace_back().corner = {x, y};
                nodes_.back().ends_chains = degree != 2;
                if (up) {
                    connect(*from_above++, node);
                }
                if (left) {
                    connect(node - 1, node);
                }
                if (down) {
                    hanging_.push_back(node);
                }
            }
        }
    }

    void connect(int a, int b) {
        nodes_[a].neighbours[nodes_[a].degree++] = b;
        nodes_[b].neighbours[nodes_[b].degree++] = a;
    }

    void take_chain(int node, std::vector<Pixel>& corners) {
        corners.assign(1, nodes_[node].corner);
        do {
            const int next = nodes_[node].neighbours[--nodes_[node].degree];
            Node& reached = nodes_[next];
            // A border strides through memory a line at a time, and those beside it come next.
            constexpr std::size_t kAhead = 4;
            __builtin_prefetch(&nodes_[std::min(next + kAhead, nodes_.size() - 1)]);
            *std::ranges::find(reached.neighbours, node) = reached.neighbours[reached.degree - 1];
            --reached.degree;
            corners.push_back(reached.corner);
            node = next;
        } while (!nodes_[node].ends_chains && nodes_[node].degree > 0);
    }

    std::vector<Node> nodes_;
    std::vector<int> hanging_;   ///< Nodes with an edge down into the next line, left to right.
    std::vector<int> arriving_;  ///< The same for the line before.
};

/// The middles of a staircase's steps lie on the line that it was drawn from.
Polyline through_step_middles(const std::vector<Pixel>& corners) {
    const auto is_long = [&](std::size_t from) {
        const Pixel along = corners[from + 1] - corners[from];
        return std::abs(along.x + along.y) > 1;
    };
    Polyline line;
    line.reserve(corners.size() + 1);
    for (std::size_t i = 0; i + 1 < corners.size(); ++i) {
        if (i == 0 || (is_long(i - 1) && is_long(i))) {
            line.emplace_back(corners[i]);
        }
        line.emplace_back() = Vec2(corners[i] + corners[i + 1]) * 0.5;
    }
    line.emplace_back(corners.back());
    return line;
}

}  // namespace

std::vector<Polyline> trace_borders(const LabelMap& map, EdgeStyle style) {
    std::vector<Polyline> borders;
    BorderGraph(map).take_chains([&](const std::vector<Pixel>& corners) {
        borders.push_back(style == EdgeStyle::Stepped
                              ? Polyline(corners.begin(), corners.end())
                              : simplify_polyline(through_step_middles(corners), kSmoothTolerance));
    });
    return borders;
}

}  // namespace shatterbox
