// Each cell is a four-node plane-stress element whose stress is uniform but for pure bending along
// each axis. Its stiffness comes from the area and the second moments of the pixels that it really
// has, so a beam that is one cell deep, or less, bends as it should. Poisson's ratio is 0, which
// hardly changes any stress. In this file lengths are in sides of a cell, and the modulus is 1.

#include "stress/structure.hpp"

#include <Eigen/Cholesky>
#include <Eigen/SparseCholesky>
#include <algorithm>
#include <utility>

namespace shatterbox {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;
using Corners = Eigen::Vector4d;

constexpr double kLeastPatch = 1.5;  ///< The radius over which a force at a point is spread.
/// A bearing gives this far under a unit force, so that neighbouring ones share their load.
constexpr double kBearingGive = 1;
constexpr double kHoldStiffness = 30;
/// Each node is tied to its place by a spring in proportion to its mass. That takes up whatever
/// force is not in balance just as inertia would, for each island by itself. This is the springs'
/// stiffness beside that of the shape's softest way of bending.
constexpr double kTetherShare = 0.004;
constexpr double kLeastTether = 1e-12;
/// A cell with less area than this, beside a fuller one, is only the fringe of that one.
constexpr double kFringeArea = 0.15;

/// What a cell makes of a value that is given at its four nodes.
struct Element {
    Element(const CellGrid& grid, const Cell& cell)
        : side(grid.side()),
          area(cell.area / (side * side)),
          variance(cell.variance / (side * side)) {
        const Vec2 at = (cell.centroid - grid.corner_of(cell)) / side;
        value << (1 - at.x) * (1 - at.y), at.x * (1 - at.y), (1 - at.x) * at.y, at.x * at.y;
        along_x << at.y - 1, 1 - at.y, -at.y, at.y;
        along_y << at.x - 1, -at.x, 1 - at.x, at.x;
    }

    /// The x of the four nodes come before their y.
    [[nodiscard]] Eigen::Matrix<double, 8, 8> stiffness() const {
        const Eigen::Matrix4d xx = along_x * along_x.transpose();
        const Eigen::Matrix4d yy = along_y * along_y.transpose();
        const Eigen::Matrix4d shear = along_y * along_x.transpose() / 2;
        const Eigen::Matrix4d bending = twist * twist.transpose();
        Eigen::Matrix<double, 8, 8> matrix;
        matrix << xx + yy / 2 + variance.y * bending, shear, shear.transpose(),
            yy + xx / 2 + variance.x * bending;
        return area * matrix;
    }

    double side;
    double area;
    Vec2 variance;
    Corners value;    ///< At the centroid.
    Corners along_x;  ///< The slope there, as is the next.
    Corners along_y;
    Corners twist{1, -1, -1, 1};
};

double tether_of(const CellGrid& grid) {
    double area = 0;
    Bounds box;
    for (const Cell& cell : grid.cells()) {
        area += cell.area / (1.0 * grid.side() * grid.side());
        box.include(Vec2(cell.square));
    }
    const double length = glm::length(box.size() + 1.0);
    return std::max(kLeastTether, kTetherShare * std::pow(area / length, 2) / std::pow(length, 4));
}

bool is_held(const Cell& cell, const RunMask& held) {
    const auto first = std::ranges::lower_bound(held, cell.box.min.y, {}, &Run::y);
    const auto last = std::ranges::lower_bound(held, cell.box.max.y, {}, &Run::y);
    return std::any_of(first, last, [&](const Run& run) {
        return run.x0 < cell.box.max.x && run.x1 > cell.box.min.x;
    });
}

Eigen::SparseMatrix<double> stiffness_of(const CellGrid& grid, const RunMask& held) {
    constexpr std::size_t kEntriesPerCell = 36;
    const double tether = tether_of(grid);
    std::vector<Eigen::Triplet<double>> entries;
    entries.reserve(kEntriesPerCell * grid.cells().size());
    for (const Cell& cell : grid.cells()) {
        const Element element(grid, cell);
        Eigen::Matrix<double, 8, 8> matrix = element.stiffness();
        const Corners springs =
            element.value * element.area * (is_held(cell, held) ? kHoldStiffness : tether);
        matrix.diagonal() += springs.replicate<2, 1>();
        const auto place = [&](int i) { return 2 * cell.nodes[i % 4] + i / 4; };
        for (int i = 0; i < 8; ++i) {
            for (int j = 0; j < 8; ++j) {
                if (place(i) >= place(j)) {
                    entries.emplace_back(place(i), place(j), matrix(i, j));
                }
            }
        }
    }
    const Eigen::Index size = 2 * Eigen::Index{grid.node_count()};
    Eigen::SparseMatrix<double> lower(size, size);
    lower.setFromTriplets(entries.begin(), entries.end());
    return lower;
}

void add_force(const CellGrid& grid, const Cell& cell, Vec2 force, Eigen::Ref<VectorXd> forces) {
    const Element element(grid, cell);
    for (int corner = 0; corner < 4; ++corner) {
        forces.segment<2>(2 * Eigen::Index{cell.nodes[corner]}) +=
            Eigen::Vector2d(force.x, force.y) * element.value[corner];
    }
}

/// The cells around it share the load by their areas, with the couple that keeps it at its point.
void add_load(const CellGrid& grid, const Load& load, const Eigen::Ref<VectorXd>& forces) {
    const std::vector<int> patch =
        grid.patch_around(load.point, std::max(load.radius, kLeastPatch * grid.side()));
    double area = 0;
    Vec2 middle(0);
    for (const int index : patch) {
        area += grid.cells()[index].area;
        middle += grid.cells()[index].centroid * grid.cells()[index].area;
    }
    middle /= area;
    double inertia = 0;
    for (const int index : patch) {
        inertia += length_squared(grid.cells()[index].centroid - middle) * grid.cells()[index].area;
    }
    const double couple = load.torque + cross(load.point - middle, load.force);
    const double turn = patch.size() > 1 && inertia > 0 ? couple / inertia : 0;
    for (const int index : patch) {
        const Cell& cell = grid.cells()[index];
        add_force(grid, cell,
                  (load.force / area + perpendicular(cell.centroid - middle) * turn) * cell.area,
                  forces);
    }
}

/// The pushes, none below 0, that close the `gaps` where they are needed. It adds the bearing that
/// is sunk deepest, and drops any that would then have to pull.
VectorXd pushes_to_close(const MatrixXd& give, const VectorXd& gaps) {
    VectorXd pushes = VectorXd::Zero(gaps.size());
    std::vector<Eigen::Index> bearing;
    const auto indices = [&] {
        return Eigen::VectorX<Eigen::Index>::Map(bearing.data(), std::ssize(bearing));
    };
    for (Eigen::Index round = 0; round < 2 * gaps.size(); ++round) {
        VectorXd left = gaps + give * pushes;
        left(indices()).setZero();
        Eigen::Index deepest = 0;
        if (left.minCoeff(&deepest) >= 0) {
            break;
        }
        bearing.push_back(deepest);
        while (!bearing.empty()) {
            const VectorXd wanted =
                MatrixXd(give(indices(), indices())).ldlt().solve(VectorXd(-gaps(indices())));
            pushes.setZero();
            Eigen::Index weakest = 0;
            if (wanted.minCoeff(&weakest) >= 0) {
                pushes(indices()) = wanted;
                break;
            }
            bearing.erase(bearing.begin() + weakest);
        }
    }
    return pushes;
}

bool is_fringe(const CellGrid& grid, int index) {
    const double area = grid.cells()[index].area;
    return area < kFringeArea * grid.side() * grid.side() &&
           std::ranges::any_of(
               grid.neighbours(index),
               [&](int other) { return grid.cells()[other].area > 3 * area; });
}

/// Adds the cell's squared stress to `energy`.
CellStress stress_in(const CellGrid& grid, const Cell& cell, const VectorXd& shifts,
                     double& energy) {
    constexpr double kFarthest = 1.9;  // Standard deviations. A full cell ends at 1.73.
    const Element element(grid, cell);
    Corners u;
    Corners v;
    for (int corner = 0; corner < 4; ++corner) {
        u[corner] = shifts[2 * Eigen::Index{cell.nodes[corner]}] / element.side;
        v[corner] = shifts[2 * Eigen::Index{cell.nodes[corner]} + 1] / element.side;
    }
    const Vec2 mean(element.along_x.dot(u), element.along_y.dot(v));
    const Vec2 bending = Vec2(element.twist.dot(u), element.twist.dot(v)) / element.side;
    const double shear = (element.along_y.dot(u) + element.along_x.dot(v)) / 2;
    energy += cell.area *
              (length_squared(mean) + 2 * shear * shear + bending.x * bending.x * cell.variance.y +
               bending.y * bending.y * cell.variance.x);
    const Vec2 extent = kFarthest * glm::sqrt(cell.variance);
    const Vec2 low = glm::max(Vec2(cell.box.min) - cell.centroid, -extent);
    const Vec2 high = glm::min(Vec2(cell.box.max) - cell.centroid, extent);
    const Vec2 tense(bending.y > 0 ? high.x : low.x, bending.x > 0 ? high.y : low.y);
    const auto normal_at = [&](Vec2 offset) { return mean + bending * Vec2(offset.y, offset.x); };
    const auto spread = [&](Vec2 normal) {
        return glm::length(Vec2((normal.x - normal.y) / 2, shear));
    };
    const Vec2 most = normal_at(tense);
    const Vec2 least = normal_at(low + high - tense);
    const double tension = (most.x + most.y) / 2 + spread(most);
    const double compression = spread(least) - (least.x + least.y) / 2;
    const Vec2 pull =
        most.x > most.y ? Vec2(tension - most.y, shear) : Vec2(shear, tension - most.x);
    // A crack starts on the tense side of the cell, but in its middle along the tension.
    const Vec2 across = perpendicular(unit_or_zero(pull));
    return {static_cast<float>(std::max(0.0, tension)),
            static_cast<float>(std::max(0.0, compression)) / kCompressionRatio,
            cell.centroid + across * glm::dot(across, tense) * 0.8, unit_or_zero(pull)};
}

/// A coarse grid finds a little tension beside any far greater compression, as under a hard contact
/// or at the tip of a crack that is being closed. Such a place fails by crushing.
void discount_confined_tension(StressField& field) {
    constexpr float kLeastConfining = 1.25F;  // Times the tension. At 2, none is left.
    for (int index = 0; index < field.grid->count(); ++index) {
        float crushing = field.cells[index].crushing;
        for (const int other : field.grid->neighbours(index)) {
            crushing = std::max(crushing, field.cells[other].crushing);
        }
        float& tension = field.cells[index].tension;
        tension = std::clamp((2 * tension - kCompressionRatio * crushing) / (2 - kLeastConfining),
                             0.0F, tension);
    }
}

}  // namespace

struct Structure::Factors {
    Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> solver;
};

Structure::Structure(std::shared_ptr<const CellGrid> grid, const RunMask& held)
    : grid_(std::move(grid)), factors_(std::make_unique<Factors>()) {
    factors_->solver.compute(stiffness_of(*grid_, held));
}

Structure::~Structure() = default;

StressField Structure::solve(const Loading& loading) const {
    const CellGrid& grid = *grid_;
    const auto& solver = factors_->solver;
    StressField field{grid_, std::vector<CellStress>(grid.cells().size())};
    if (solver.info() != Eigen::Success) {
        return field;
    }
    // The first column is all that is given, and each other one a unit push of a bearing.
    const auto bearings = std::ssize(loading.bearings);
    MatrixXd forces = MatrixXd::Zero(solver.rows(), 1 + bearings);
    for (const Cell& cell : grid.cells()) {
        if (glm::dot(cell.centroid - loading.heavy_from, loading.heavy_way) >= 0) {
            add_force(grid, cell, loading.weight * cell.area, forces.col(0));
        }
    }
    for (const Load& load : loading.loads) {
        add_load(grid, load, forces.col(0));
    }
    for (Eigen::Index i = 0; i < bearings; ++i) {
        const Bearing& bearing = loading.bearings[i];
        add_load(grid, {bearing.point, bearing.way, 0, bearing.radius}, forces.col(1 + i));
    }
    // Half of a solve is enough to tell how far each column moves the others' points.
    MatrixXd half = solver.permutationP() * forces;
    solver.matrixL().solveInPlace(half);
    const VectorXd scales = solver.vectorD().cwiseInverse();
    MatrixXd give(1 + bearings, 1 + bearings);
    for (Eigen::Index i = 0; i <= bearings; ++i) {
        const VectorXd scaled = half.col(i).cwiseProduct(scales);
        for (Eigen::Index j = 0; j <= i; ++j) {
            give(i, j) = give(j, i) = scaled.dot(half.col(j));
        }
        give(i, i) += kBearingGive;
    }
    VectorXd shifts = half.col(0) + half.rightCols(bearings) *
                                        pushes_to_close(give.bottomRightCorner(bearings, bearings),
                                                        give.col(0).tail(bearings));
    shifts.array() *= scales.array();
    solver.matrixU().solveInPlace(shifts);
    shifts = solver.permutationPinv() * shifts;
    if (!shifts.allFinite()) {
        return field;
    }
    for (int index = 0; index < grid.count(); ++index) {
        field.cells[index] = stress_in(grid, grid.cells()[index], shifts, field.energy);
        field.cells[index].scale(is_fringe(grid, index) ? 0 : 1);
    }
    discount_confined_tension(field);
    return field;
}

}  // namespace shatterbox
