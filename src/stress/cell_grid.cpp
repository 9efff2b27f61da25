#include "stress/cell_grid.hpp"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include "geometry/disjoint_sets.hpp"

namespace shatterbox {
namespace {

/// Pixels that are known to be connected within one square. Its sums are about the square's corner.
struct Patch {
    Pixel square{};
    PixelBox box;
    double area = 0;
    Vec2 sum{};
    Vec2 sum_of_squares{};
    std::array<int, 4> last_touched{-1, -1, -1, -1};  ///< So that a touch is seldom noted twice.

    void add_run(Pixel start, int length, Pixel corner) {
        const Vec2 middle = Vec2(start - corner) + Vec2(length, 1) / 2.0;
        area += length;
        sum += middle * (1.0 * length);
        sum_of_squares += (middle * middle + Vec2(length * length, 1) / 12.0) * (1.0 * length);
        box = {glm::min(box.min, start), glm::max(box.max, start + Pixel(length, 1))};
    }
    void add(const Patch& other) {
        area += other.area;
        sum += other.sum;
        sum_of_squares += other.sum_of_squares;
        box = {glm::min(box.min, other.box.min), glm::max(box.max, other.box.max)};
    }
};

/// Goes through a mask's runs in order, and cuts each at the grid's lines.
class PatchFinder {
public:
    PatchFinder(const RunMask& mask, Pixel origin, int side) : origin_(origin), side_(side) {
        int row = std::numeric_limits<int>::min();
        for (const Run& run : mask) {
            if (run.y != row) {
                above_.swap(current_);
                above_.resize(run.y - 1 == row ? above_.size() : 0);
                current_.clear();
                first_above_ = 0;
                row = run.y;
            }
            Pixel square = (Pixel(run.x0, run.y) - origin) / side;
            for (int x = run.x0; x < run.x1; ++square.x) {
                const int end = std::min(run.x1, origin.x + (square.x + 1) * side);
                add({run.y, x, end}, square, x > run.x0);
                x = end;
            }
        }
    }

    std::vector<Patch> patches;
    std::vector<std::pair<int, int>> touches;

private:
    void note_touch(int patch, int other) {
        std::array<int, 4>& last = patches[patch].last_touched;
        if (patch != other && std::ranges::find(last, other) == last.end()) {
            last = {other, last[0], last[1], last[2]};
            touches.emplace_back(patch, other);
        }
    }

    void add(Run run, Pixel square, bool continues) {
        while (first_above_ < above_.size() && above_[first_above_].x1 < run.x0) {
            ++first_above_;
        }
        std::size_t end = first_above_;
        run.label = -1;
        for (; end < above_.size() && above_[end].x0 <= run.x1; ++end) {
            run.label = patches[above_[end].label].square == square ? above_[end].label : run.label;
        }
        if (run.label < 0) {
            run.label = static_cast<int>(patches.size());
            patches.push_back({square, {{run.x0, run.y}, {run.x1, run.y + 1}}});
        }
        patches[run.label].add_run({run.x0, run.y}, run.length(), origin_ + square * side_);
        for (std::size_t i = first_above_; i < end; ++i) {
            note_touch(run.label, above_[i].label);
        }
        if (continues) {
            note_touch(run.label, current_.back().label);
        }
        current_.push_back(run);
    }

    Pixel origin_;
    int side_;
    std::vector<Run> above_;  ///< Each is labelled with its patch, as are the next.
    std::vector<Run> current_;
    std::size_t first_above_ = 0;
};

/// A thin or ragged shape covers more squares than its area would fill, and so gets larger ones.
int side_for(const RunMask& mask, const PixelBox& box, int wanted) {
    constexpr double kMostExcess = 1.5;
    const auto area = static_cast<double>(area_of(mask));
    int side = std::max(1, static_cast<int>(std::lround(std::sqrt(area / wanted))));
    for (;; side += 1 + side / 5) {
        std::vector<int> last_band(box.size().x / side + 1, -1);
        int covered = 0;
        for (std::size_t i = 0; i < mask.size(); i += 1 + side / 16) {
            const int band = (mask[i].y - box.min.y) / side;
            const int last = (mask[i].x1 - 1 - box.min.x) / side;
            for (int column = (mask[i].x0 - box.min.x) / side; column <= last; ++column) {
                covered += std::exchange(last_band[column], band) != band ? 1 : 0;
            }
        }
        if (covered <= kMostExcess * wanted) {
            return side;
        }
    }
}

/// Cells that touch share the corners that their squares share. Returns the number of nodes.
int number_nodes(std::vector<Cell>& cells, std::span<const std::pair<int, int>> touches) {
    DisjointSets corners(4 * cells.size());
    for (const auto& [a, b] : touches) {
        for (int corner = 0; corner < 4; ++corner) {
            const Pixel theirs = cells[a].square + Pixel(corner % 2, corner / 2) - cells[b].square;
            if (PixelBox{{0, 0}, {2, 2}}.contains(theirs)) {
                corners.join(4 * a + corner, 4 * b + theirs.x + 2 * theirs.y);
            }
        }
    }
    int count = 0;
    for (int corner = 0; corner < 4 * std::ssize(cells); ++corner) {
        const int root = corners.root(corner);
        cells[corner / 4].nodes[corner % 4] =
            root == corner ? count++ : cells[root / 4].nodes[root % 4];
    }
    return count;
}

}  // namespace

CellGrid::CellGrid(const RunMask& mask, int wanted) {
    const PixelBox box = box_of(mask);
    side_ = side_for(mask, box, wanted);
    // The squares overhang both ends alike, so that a symmetrical shape is strained symmetrically.
    origin_ = box.min - (side_ - 1 - (box.size() - 1) % side_) / 2;
    PatchFinder found(mask, origin_, side_);
    DisjointSets sets(found.patches.size());
    for (const auto& [a, b] : found.touches) {
        if (found.patches[a].square == found.patches[b].square) {
            sets.join(a, b);
        }
    }
    std::vector<int> cell_of(found.patches.size());
    std::vector<Patch> joined;
    for (int index = 0; index < std::ssize(found.patches); ++index) {
        if (const int root = sets.root(index); root == index) {
            cell_of[index] = static_cast<int>(joined.size());
            joined.push_back(found.patches[index]);
        } else {
            joined[cell_of[index] = cell_of[root]].add(found.patches[index]);
        }
    }
    for (const Patch& patch : joined) {
        const Vec2 mean = patch.sum / patch.area;
        cells_.push_back({patch.square, patch.box, patch.area,
                          Vec2(origin_ + patch.square * side_) + mean,
                          patch.sum_of_squares / patch.area - mean * mean});
    }
    std::vector<std::pair<int, int>> touches;
    for (const auto& [a, b] : found.touches) {
        if (cell_of[a] != cell_of[b]) {
            touches.emplace_back(std::minmax(cell_of[a], cell_of[b]));
        }
    }
    std::ranges::sort(touches);
    touches.erase(std::ranges::unique(touches).begin(), touches.end());
    node_count_ = number_nodes(cells_, touches);
    neighbours_ = {cells_.size(), [&](auto add) {
                       for (const auto& [a, b] : touches) {
                           add(a, b);
                           add(b, a);
                       }
                   }};
}

int CellGrid::nearest(Vec2 point) const {
    const auto remoteness = [&](const Cell& cell) {
        // The centroid only decides between the two sides of a crack.
        return length_squared(point - glm::clamp(point, Vec2(cell.box.min), Vec2(cell.box.max))) +
               0.01 * length_squared(point - cell.centroid);
    };
    int best = 0;
    double least = std::numeric_limits<double>::infinity();
    for (int index = 0; index < count(); ++index) {
        if (const double its = remoteness(cells_[index]); its < least) {
            least = its;
            best = index;
        }
    }
    return best;
}

std::vector<int> CellGrid::patch_around(Vec2 point, double radius) const {
    std::vector<int> patch{nearest(point)};
    std::vector<bool> is_in(cells_.size());
    is_in[patch[0]] = true;
    for (std::size_t next = 0; next < patch.size(); ++next) {
        for (const int other : neighbours(patch[next])) {
            if (!is_in[other] && length_squared(cells_[other].centroid - point) < radius * radius) {
                is_in[other] = true;
                patch.push_back(other);
            }
        }
    }
    return patch;
}

}  // namespace shatterbox
