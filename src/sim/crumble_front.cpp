#include "sim/crumble_front.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "geometry/disjoint_sets.hpp"
#include "sim/sounds.hpp"

namespace shatterbox {
namespace {

constexpr double kWorkPerFragment = 800;
constexpr double kWorkPerTriangleKept = 60;
constexpr double kWorkPerRunKept = 120;
constexpr double kWorkPerRemainder = 15'000;

RunMask pixels_of(const Buckets<Run>& runs_by_triangle, std::span<const int> triangles) {
    std::vector<Run> runs;
    for (const int triangle : triangles) {
        runs.insert(runs.end(), runs_by_triangle[triangle].begin(),
                    runs_by_triangle[triangle].end());
    }
    return union_of(runs);
}

void join_corners(DisjointSets& sets, const VertexTriple& corners) {
    sets.join(sets.join(corners[0], corners[1]), corners[2]);
}

}  // namespace

CrumbleMesh plan_crumble(const Piece& piece, Vec2 point, const Settings& settings,
                         WorkMeter meter) {
    // In the world, by the value of Setting::FragSide.
    constexpr std::array<Vec2, 5> kSweeps{{{0, 0}, {1, 0}, {-1, 0}, {0, -1}, {0, 1}}};
    const Affine near = piece.placement.around(piece.shape->moments.centroid);
    const Vec2 sweep = kSweeps.at(settings.whole(Setting::FragSide));
    return make_crumble_mesh(
        *piece.shape, settings[Setting::FragSize], point,
        unit_or_zero({glm::dot(near.x_axis, sweep), glm::dot(near.y_axis, sweep)}), meter);
}

CrumbleFront::CrumbleFront(int id, const Piece& piece, Vec2 point, const Settings& settings,
                           WorkMeter meter)
    : id_(id),
      object_(piece.object),
      mesh_(std::make_shared<const CrumbleMesh>(plan_crumble(piece, point, settings, meter))),
      point_(point),
      holders_(mesh_->count(), piece.id) {}

void CrumbleFront::launch(Stage& stage, const Piece& piece, int triangle,
                          const Settings& settings) const {
    stage.meter(kCrumbling).spend(kWorkPerFragment, sizeof(Fragment));
    Random random(hash_combine(static_cast<std::uint64_t>(settings[Setting::Seed]), triangle));
    const Vec2 position = piece.placement(mesh_->centre(triangle));
    Fragment fragment;
    fragment.motion = {position, piece.motion.angle, piece.motion.velocity_at(position),
                       piece.motion.spin};
    if (piece.loose) {
        fragment.motion = {position, piece.motion.angle, piece.motion.velocity};
    }
    fragment.previous_position = piece.previous_placement(mesh_->centre(triangle));
    fragment.type = &fragment_type_at(settings.whole(Setting::FragmentType));
    fragment.mesh = mesh_;
    fragment.triangle = triangle;
    fragment.object = piece.object;
    for (const Run& run : mesh_->solid[triangle]) {
        fragment.area += run.length();
    }
    fragment.life =
        std::max(1, static_cast<int>(std::lround(settings[Setting::FragHealth] * kTicksPerSecond)));
    fragment.quirk = static_cast<float>(random.between(-1, 1));
    fragment.type->launch(
        fragment, unit_or_zero(position - piece.placement(point_)) * settings[Setting::FragSpeed],
        random);
    stage.add_fragment(std::move(fragment));
}

int CrumbleFront::advance(Stage& stage, int count, const Settings& settings) {
    struct Eroding {
        const Piece* piece = nullptr;
        std::vector<int> departed;
    };
    stage.meter(kCrumbling).spend_each(stage.pieces_of(object_).size(), kWorkPerRunSearched);
    std::map<int, Eroding> by_id;
    for (const std::size_t index : stage.pieces_of(object_)) {
        if (const Piece& piece = stage.pieces()[index]; piece.crumble.front == id_) {
            by_id[piece.id].piece = &piece;
        }
    }
    int launched = 0;
    for (; launched < count && !finished(); ++next_) {
        if (const auto found = by_id.find(std::exchange(holders_[next_], 0));
            found != by_id.end()) {
            launch(stage, *found->second.piece, next_, settings);
            found->second.departed.push_back(next_);
            ++launched;
        }
    }
    for (const auto& [piece_id, eroding] : by_id) {
        if (!eroding.departed.empty()) {
            rebuild(stage, piece_id, eroding.departed, settings);
        }
    }
    return launched;
}

// Of each island that the departures have cut up, the largest part stays. Islands that were apart
// all along, such as the letters of a word, stay too.
std::vector<std::vector<int>> CrumbleFront::severed_parts(int piece_id,
                                                          std::span<const int> departed) const {
    if (std::ranges::none_of(departed,
                             [this](int triangle) { return mesh_->severing[triangle]; })) {
        return {};
    }
    DisjointSets now(mesh_->vertices.size());
    std::vector<int> held;
    for (int triangle = next_; triangle < mesh_->count(); ++triangle) {
        if (holders_[triangle] == piece_id) {
            held.push_back(triangle);
            join_corners(now, mesh_->triangles[triangle]);
        }
    }
    DisjointSets before = now;
    for (const int triangle : departed) {
        join_corners(before, mesh_->triangles[triangle]);
    }
    std::map<int, std::vector<int>> parts;
    for (const int triangle : held) {
        parts[now.root(mesh_->triangles[triangle][0])].push_back(triangle);
    }
    std::map<int, std::vector<int>> largest_of_island;
    std::vector<std::vector<int>> severed;
    for (auto& [root, part] : parts) {
        std::vector<int>& largest = largest_of_island[before.root(root)];
        if (part.size() > largest.size()) {
            part.swap(largest);
        }
        if (!part.empty()) {
            severed.push_back(std::move(part));
        }
    }
    return severed;
}

DrawMesh CrumbleFront::draw_mesh_of(int holder) const {
    DrawMesh drawn;
    for (int triangle = next_; triangle < mesh_->count(); ++triangle) {
        if (holders_[triangle] == holder) {
            for (const int index : mesh_->drawn[triangle]) {
                mesh_->picture.append_to(drawn, index,
                                         [&](int other) { return holders_[other] == holder; });
            }
        }
    }
    return drawn;
}

void CrumbleFront::rebuild(Stage& stage, int piece_id, std::span<const int> departed,
                           const Settings& settings) {
    const std::size_t index = stage.index_of(piece_id, object_);
    const Piece old = stage.pieces()[index];
    const Object& object = stage.object_of(old);
    std::vector<Piece> successors;
    const auto add_successor = [&](Piece piece, RunMask solid, RunMask fringe) {
        const WorkMeter meter = stage.meter(kCrumbling);
        meter.spend(kWorkPerRemainder + kWorkPerTriangleKept * remaining());
        meter.spend_each(solid.size() + fringe.size(), kWorkPerRunKept);
        Shape shape =
            shape_without_collider(std::move(solid), std::move(fringe), draw_mesh_of(piece.id));
        shape.collider = body_collider(shape.solid, object.shape_detail(settings).collider);
        static_cast<Placed&>(piece) = old.part(std::move(shape));
        piece.is_slab = old.is_slab;
        piece.damage = old.damage ? old.damage->within(piece.shape->solid) : nullptr;
        piece.lineage = std::make_shared<const Lineage>();
        piece.pinned =
            old.pinned && (object.definition().anchored ? object.frame_holds(*piece.shape)
                                                        : piece.id == piece_id);
        successors.push_back(std::move(piece));
    };

    std::vector<int> lost(departed.begin(), departed.end());
    for (const std::vector<int>& part : severed_parts(piece_id, departed)) {
        RunMask solid = pixels_of(mesh_->solid, part);
        if (solid.empty()) {
            continue;  // Too thin to own a pixel, so it cannot be a body.
        }
        Piece severed = old;
        stage.identify(severed);
        for (const int triangle : part) {
            holders_[triangle] = severed.id;
        }
        lost.insert(lost.end(), part.begin(), part.end());
        add_successor(std::move(severed), std::move(solid), pixels_of(mesh_->fringe, part));
    }
    if (RunMask solid = cut(old.shape->solid, pixels_of(mesh_->solid, lost)).rest; !solid.empty()) {
        add_successor(old, std::move(solid),
                      cut(old.shape->fringe, pixels_of(mesh_->fringe, lost)).rest);
    }
    sound_crumbling(stage, old, old.placement(mesh_->centre(departed.back())),
                    std::pow(stage.size_of(old), 2) * static_cast<double>(departed.size()) /
                        static_cast<double>(remaining() + std::ssize(departed)),
                    fragment_type_at(settings.whole(Setting::FragmentType)).is_fire);
    stage.mark_eroded(old.object);
    stage.replace(index, std::move(successors));
}

}  // namespace shatterbox
