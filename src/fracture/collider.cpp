#include "fracture/collider.hpp"

#include <algorithm>
#include <utility>

#include "fracture/cover.hpp"
#include "fracture/outline.hpp"
#include "geometry/convex_parts.hpp"
#include "geometry/simplify.hpp"

namespace shatterbox {
namespace {

/// Pixels. Below this, an outline keeps the steps of a slanted edge.
constexpr double kStepTolerance = 0.55;
/// Of a ring's own thickness: more would flatten the ring.
constexpr double kMaxThicknessShare = 0.45;
/// Pixels. No slanted line fits a shape this thin, so where the tolerance asks for single pixels,
/// its outline follows their edges.
constexpr double kSteppedThickness = 4.5;
constexpr double kSinglePixelTolerance = 1;
/// Noise or a page of print would otherwise make a body that stalls the solver.
constexpr std::size_t kMaxVertices = 4096;

constexpr double kLeastParts = 6;  ///< Fewer could not follow a shard of a few pixels.
constexpr double kPixelsPerPart = 32;

/// The width of a strip, or half that of a square.
double thickness(double area, double boundary_length) {
    return 2 * std::abs(area) / boundary_length;
}

/// `rings` are the mask's raw outlines.
std::vector<Ring> simplified(const std::vector<Ring>& rings, const RunMask& mask,
                             const ColliderDetail& detail) {
    std::vector<double> thicknesses;
    double total_area = 0;
    double total_length = 0;
    for (const Ring& ring : rings) {
        const double area = signed_area(ring);
        const double length = perimeter(ring);
        thicknesses.push_back(thickness(area, length));
        total_area += area;
        total_length += length;
    }
    const double overall = thickness(total_area, total_length);
    if (overall < kSteppedThickness && detail.tolerance <= kSinglePixelTolerance) {
        return trace_outlines(mask, Steps::Kept);
    }
    const double scaled = detail.tolerance * overall / std::max(overall, detail.full_thickness);
    const double tolerance = std::max(scaled, std::min(detail.tolerance, kStepTolerance));

    std::vector<Ring> outlines;
    for (std::size_t i = 0; i < rings.size(); ++i) {
        const double limit = kMaxThicknessShare * std::min(overall, thicknesses[i]);
        Ring outline = simplify_ring(rings[i], std::min(tolerance, limit));
        if (outline.size() >= 3) {
            outlines.push_back(std::move(outline));
        }
    }
    return outlines;
}

std::size_t vertex_count(const std::vector<Ring>& rings) {
    std::size_t count = 0;
    for (const Ring& ring : rings) {
        count += ring.size();
    }
    return count;
}

/// Half the size; a pixel is set if any of its four was.
RunMask halved(RunMask mask) {
    for (Run& run : mask) {
        run = {run.y / 2, run.x0 / 2, (run.x1 + 1) / 2};
    }
    return union_of(mask);
}

}  // namespace

// Traces ever coarser masks, in which specks run together and pinholes close, until one is simple.
std::vector<Ring> simplified_outlines(const RunMask& solid, ColliderDetail detail) {
    RunMask coarse;
    for (int scale = 1;; scale *= 2) {
        const RunMask& mask = scale == 1 ? solid : coarse;
        const std::vector<Ring> rings = trace_outlines(mask);
        if (3 * rings.size() <= kMaxVertices) {
            std::vector<Ring> outlines = simplified(rings, mask, detail);
            if (vertex_count(outlines) <= kMaxVertices) {
                for (Ring& outline : outlines) {
                    for (Vec2& vertex : outline) {
                        vertex *= scale;
                    }
                }
                return outlines;
            }
        }
        coarse = halved(mask);
        detail = {std::max(2 * kSinglePixelTolerance, detail.tolerance / 2),
                  detail.full_thickness / 2};
    }
}

std::vector<Ring> parts_within(const std::vector<Ring>& outlines, std::size_t most) {
    // A part takes up no more of the outlines' vertices than it has.
    std::vector<Ring> parts = vertex_count(outlines) <= most * kMaxPartVertices
                                  ? convex_parts(outlines)
                                  : std::vector<Ring>();
    return parts.size() <= most ? parts : std::vector<Ring>();
}

Collider make_collider(const RunMask& solid, const ColliderDetail& detail) {
    const auto area = static_cast<double>(area_of(solid));
    const double most = detail.tolerance > 0 ? kLeastParts + area / kPixelsPerPart : kMaxVertices;
    Collider collider;
    const double coarser = std::max(detail.tolerance, std::nextafter(kSinglePixelTolerance, 2.0));
    for (const ColliderDetail& attempt :
         {detail, {coarser, 2 * coarser + detail.full_thickness}, {coarser, 0}}) {
        collider.outlines = simplified_outlines(solid, attempt);
        collider.parts = parts_within(collider.outlines, static_cast<std::size_t>(most));
        if (!collider.parts.empty()) {
            return collider;
        }
    }
    collider.parts = convex_cover(
        solid, static_cast<std::size_t>(std::min(most, kLeastParts + std::sqrt(area))), 0.0);
    if (collider.outlines.empty()) {
        collider.outlines = trace_outlines(solid);
    }
    return collider;
}

}  // namespace shatterbox
