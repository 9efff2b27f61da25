#include "sim/object.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>
#include <utility>

#include "fracture/crumble_mesh.hpp"
#include "fracture/flood_fill.hpp"
#include "scene/flat_regions.hpp"

namespace shatterbox {
namespace {

/// Pixels between turns on a picture of 256 to 512 pixels. Others are scaled, to keep the look.
constexpr double kSegment = 20;
constexpr double kMinSegment = 3;

constexpr double kMinArea = 20;               ///< Pixels.
constexpr double kMinAreaShare = 1.0 / 1000;  ///< Of a small picture's solid pixels.
constexpr double kGritPerMeanShard = 25;      ///< In area, where a number of shards is asked for.
constexpr double kSmallestShard = 0.025;      ///< Metres across: less is not worth a body.

constexpr double kTolerance = 0.015;          ///< Metres: about one pixel of the window.
constexpr double kMaxToleranceShare = 0.005;  ///< Of the picture's side, for small objects.
constexpr double kMinTolerance = 0.6;         ///< Pixels.
constexpr double kFullThicknessInTolerances = 10;

/// The picture is seldom drawn smaller than this many pixels across, which bounds how far mipmaps
/// spread its colour.
constexpr int kSmallestView = 100;
/// Pixels: bilinear filtering, and the play between a mesh and its mask.
constexpr int kMinBleed = 3;

constexpr double kTriangleSide = 0.14;  ///< Metres.
constexpr double kFewestTriangles = 150;
constexpr double kMostTriangles = 3000;
constexpr double kTriangleAreaOfUnitSide = std::numbers::sqrt3 / 4;

constexpr std::size_t kMostCompared = 64;

constexpr std::ptrdiff_t kRaggedRunsPerRow = 24;
constexpr double kFluffWidth = 0.05;  ///< Metres.

/// Of a shard's width: the length of frame that it needs to hold it.
constexpr double kHoldShare = 0.8;

constexpr double kWorkPerWholeRun = 200;
constexpr double kBytesPerWholeRun = 48;  ///< The sprite keeps a copy, and a frame needs a rim.
constexpr double kWorkPerCollider = 200'000;

Object::IslandSizes island_sizes(const RunMask& solid) {
    std::vector<std::int64_t> areas = flood_fill(solid).areas;
    std::ranges::sort(areas);
    std::vector<std::int64_t> sums(areas.size());
    std::partial_sum(areas.begin(), areas.end(), sums.begin());
    const auto at = [&](std::int64_t area) {
        return areas[std::ranges::lower_bound(sums, area) - sums.begin()];
    };
    return {at(sums.back() / 20), at(sums.back() / 2)};
}

double round_to_hundredths(double value) {
    return std::round(value * 100) / 100;
}

}  // namespace

Object::Object(SceneObject definition, const Settings& settings, std::span<const Object> others,
               WorkMeter meter)
    : definition_(std::move(definition)),
      picture_(definition_.picture(settings, meter)),
      material_(definition_.material_with(settings)),
      weights_(settings[Setting::Weights]),
      alpha_threshold_(sprite().usable_alpha_threshold(settings.whole(Setting::AlphaThreshold))),
      tolerance_(settings[Setting::Tolerance]) {
    const auto making = [](const Object& object) {
        return std::tie(object.picture_, object.definition_.height, object.alpha_threshold_,
                        object.tolerance_);
    };
    others = others.last(std::min(others.size(), kMostCompared));
    if (const auto twin = std::ranges::find(others, making(*this), making); twin != others.end()) {
        solid_area_ = twin->solid_area_;
        islands_ = twin->islands_;
        whole_ = twin->whole_;
    } else {
        // A faint run starts where something visible does, or where a solid run ends.
        const std::int64_t runs =
            sprite().runs_with_alpha(1) + sprite().runs_with_alpha(alpha_threshold_);
        meter.spend_each(runs, kWorkPerWholeRun + outline_work_per_run(runs / 2, sprite().size().y),
                         kBytesPerWholeRun);
        meter.spend(kWorkPerCollider);
        RunMask solid = sprite().pixels_with_alpha(alpha_threshold_, 256);
        solid_area_ = area_of(solid);
        islands_ = island_sizes(solid);
        whole_ = std::make_shared<const Shape>(
            whole_shape(std::move(solid), sprite().pixels_with_alpha(1, alpha_threshold_),
                        sprite().size(), shape_detail(settings)));
    }
    if (definition_.crack_map) {
        crack_map_ =
            std::make_shared<const CrackMap>(flat_regions(definition_.crack_map->image(), meter));
    }
    meter.spend_each(definition_.anchored ? whole_->solid.size() : 0, kWorkPerWholeRun,
                     sizeof(Run));
    find_rim();
}

void Object::find_rim() {
    if (definition_.anchored && !rim_) {
        rim_ = std::make_shared<const RunMask>(rim_of(whole_->solid));
    }
}

void Object::redefine(SceneObject definition, const Settings& settings) {
    const bool resized = definition.height != definition_.height;
    definition_ = std::move(definition);
    material_ = definition_.material_with(settings);
    weights_ = settings[Setting::Weights];
    find_rim();
    if (resized) {
        tolerance_ = settings[Setting::Tolerance];
        whole_ = std::make_shared<const Shape>(
            whole_shape(whole_->solid, whole_->fringe, sprite().size(), shape_detail(settings)));
    }
}

bool Object::has_stale_material(const Settings& settings) const {
    return weights_ != settings[Setting::Weights] ||
           material_ != definition_.material_with(settings);
}

bool Object::frame_holds(const Shape& shape) const {
    return definition_.anchored &&
           static_cast<double>(area_of(cut(shape.solid, *rim_).covered)) >=
               kHoldShare * std::sqrt(static_cast<double>(shape.moments.area));
}

double Object::width_of(const Shape& shape) const {
    return static_cast<double>(shape.moments.area) / glm::length(Vec2(shape.box.size())) *
           definition_.metres_per_pixel();
}

bool Object::is_fluff(const Shape& shape) const {
    return std::ssize(whole_->solid) > kRaggedRunsPerRow * whole_->box.size().y &&
           &shape != whole_.get() && width_of(shape) < kFluffWidth;
}

Surface Object::surface(const Settings& settings) const {
    const auto value = [&](Setting setting) {
        return (settings.has(setting) ? settings : material().settings)[setting];
    };
    return {value(Setting::Friction), value(Setting::Bounce)};
}

double Object::square_metres_per_pixel() const {
    return definition_.metres_per_pixel() * definition_.metres_per_pixel();
}

double Object::usual_density() const {
    return material().density * (weights_ == kSolidWeights ? material().bulk.heft : 1);
}

double Object::strength(const Settings& settings, bool is_flawed) const {
    return usual_density() * spec_of(Setting::Gravity).initial *
           (is_flawed ? material().flawed_length : material().breaking_length) *
           settings[Setting::Strength];
}

double Object::crack_energy(const Settings& settings) const {
    return usual_density() * std::pow(material().toughness_with(settings), 2) / 2;
}

double Object::mass_per_pixel() const {
    return definition_.density.value_or(usual_density()) * square_metres_per_pixel();
}

double Object::mass_of(const Shape& shape) const {
    return mass_per_pixel() * static_cast<double>(shape.moments.area);
}

double Object::inertia_of(const Shape& shape) const {
    return mass_per_pixel() * square_metres_per_pixel() * shape.moments.inertia;
}

Settings Object::automatic_values(const Settings& settings) const {
    const double side = std::sqrt(static_cast<double>(sprite().size().x) * sprite().size().y);
    const double segment = std::max(kMinSegment, kSegment * side / std::clamp(side, 256.0, 512.0));
    double min_area =
        std::max(std::clamp(static_cast<double>(solid_area_) * kMinAreaShare, 1.0, kMinArea),
                 kSmallestShard * kSmallestShard / square_metres_per_pixel());
    if (static_cast<double>(islands_.median) <= min_area) {
        min_area = std::max(1.0, static_cast<double>(islands_.small - 1));
    }
    // However small the object is in the world, it must be able to break.
    const double finest = std::max(2.0, settings[Setting::Shards]) * kGritPerMeanShard;
    const double breakable_min_area = std::max(1.0, static_cast<double>(solid_area_) / finest);
    const double tolerance =
        std::max(kMinTolerance,
                 std::min(kTolerance / definition_.metres_per_pixel(), kMaxToleranceShare * side));
    const double unit_triangles = static_cast<double>(solid_area_) / kTriangleAreaOfUnitSide;
    const double count = settings[Setting::FragCount];
    const Range triangles =
        count == kAutomatic ? Range{kFewestTriangles, kMostTriangles} : Range{count, count};
    const double triangle_size =
        std::max(kMinTriangleSize, std::clamp(kTriangleSide / definition_.metres_per_pixel(),
                                              std::sqrt(unit_triangles / triangles.max),
                                              std::sqrt(unit_triangles / triangles.min)));
    return {{Setting::FragSize, round_to_hundredths(triangle_size)},
            {Setting::Segment, round_to_hundredths(segment)},
            {Setting::MinArea, std::floor(std::min(min_area, breakable_min_area))},
            {Setting::Tolerance, round_to_hundredths(tolerance)},
            {Setting::Thickness, tumbling_share(settings) > 0 ? material().bulk.thickness : 0}};
}

Settings Object::resolve(const Settings& settings) const {
    Settings resolved = settings.over(material().settings);
    const Settings automatic = automatic_values(settings);
    for (const SettingSpec& spec : setting_specs()) {
        if (resolved[spec.id] == kAutomatic) {
            resolved.set(spec.id, automatic[spec.id]);
        }
    }
    resolved.set(Setting::Material, material_);
    resolved.set(Setting::Cutout, is_cut_out() ? 1 : 0);
    resolved.set(Setting::AlphaThreshold, alpha_threshold_);
    return resolved;
}

StrikeSettings Object::strike_settings(const Shape& shape, const Settings& settings) const {
    const Settings resolved = resolve(settings);
    const NamedPattern& pattern = pattern_at(resolved.whole(Setting::Pattern));
    const double share = static_cast<double>(shape.moments.area) / static_cast<double>(solid_area_);
    return {.cracks = {.count = resolved.whole(Setting::Cracks),
                       .bend = resolved[Setting::Bend] * kRadiansPerDegree,
                       .segment = resolved[Setting::Segment],
                       .branch = resolved[Setting::Branch]},
            .min_area = resolved[Setting::MinArea],
            .seed = static_cast<std::uint64_t>(resolved[Setting::Seed]),
            .pattern = pattern.cracks,
            .grain = sprite().size().x >= sprite().size().y ? 0 : kPi / 2,
            .shard_form = pattern.shard_form,
            .shards = std::max(0, resolved.whole(Setting::Shards)),
            .chips = static_cast<int>(resolved[Setting::Chips] * std::sqrt(share)),
            .map = &shape == whole_.get() ? crack_map_.get() : nullptr,
            .picture_size = sprite().size()};
}

ShapeDetail Object::shape_detail(const Settings& settings) const {
    const Pixel size = sprite().size();
    const bool all_solid = solid_area_ == std::int64_t{size.x} * size.y;
    return {
        .collider = {{resolve(settings)[Setting::Tolerance],
                      kFullThicknessInTolerances * automatic_values(settings)[Setting::Tolerance]},
                     definition_.metres_per_pixel()},
        .edges = sprite().shows_its_pixels() ? EdgeStyle::Stepped : EdgeStyle::Smooth,
        .bleed = std::max(kMinBleed, all_solid ? 0 : std::max(size.x, size.y) / kSmallestView)};
}

}  // namespace shatterbox
