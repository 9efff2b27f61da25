#include "record/tick_snapshot.hpp"

#include <utility>

namespace shatterbox {
namespace {

// Identities and patches are kept whole, so a new field of either needs nothing here. The rest is
// packed small, through bindings that name all of its fields, so that a new one stops the build.
static_assert(sizeof(Frame::Piece) == sizeof(Frame::PieceIdentity) + sizeof(Frame::PieceMoment));

/// A straight blend of two axes would shrink what spins fast.
Vec3 turned(glm::vec3 from, glm::vec3 to, double share) {
    return from == to ? Vec3(to)
                      : unit_or_zero_in_space(glm::mix(Vec3(from), Vec3(to), share) * 1e6) *
                            glm::length(Vec3(to));
}

std::size_t bytes_of(const Shape& shape) {
    return std::span(shape.solid).size_bytes() + std::span(shape.fringe).size_bytes() +
           std::span(shape.mesh.corners).size_bytes() + std::span(shape.mesh.boundary).size_bytes();
}

}  // namespace

std::vector<TickSnapshot::Actor> TickSnapshot::cast_of(const Frame& frame) {
    std::vector<Actor> cast;
    cast.reserve(frame.pieces.size() + frame.dust.size());
    for (const std::vector<Frame::Piece>* pieces : {&frame.pieces, &frame.dust}) {
        for (const Frame::Piece& piece : *pieces) {
            const auto& [placement, face, opacity, ticks_since_break, drift, turn] =
                static_cast<const Frame::PieceMoment&>(piece);
            Actor& actor = cast.emplace_back(
                Actor{static_cast<const Frame::PieceIdentity&>(piece), pieces == &frame.dust});
            if (ticks_since_break) {
                actor.release_tick = static_cast<int>(std::lround(frame.time - *ticks_since_break));
            }
        }
    }
    return cast;
}

std::vector<TickSnapshot::Pose> TickSnapshot::poses_of(const Frame& frame) {
    std::vector<Pose> poses;
    poses.reserve(frame.pieces.size() + frame.dust.size());
    for (const std::vector<Frame::Piece>* pieces : {&frame.pieces, &frame.dust}) {
        for (const Frame::Piece& piece : *pieces) {
            poses.push_back({piece.face.x_axis, piece.face.y_axis,
                             piece.face(piece.shape->moments.centroid), piece.drift, piece.turn,
                             static_cast<float>(piece.opacity)});
        }
    }
    return poses;
}

template <class Item>
std::shared_ptr<const std::vector<Item>> TickSnapshot::share(
    std::vector<Item> value, const std::shared_ptr<const std::vector<Item>>& kept) {
    if (kept && *kept == value) {
        return kept;
    }
    bytes_ += std::span(value).size_bytes();
    return std::make_shared<const std::vector<Item>>(std::move(value));
}

void TickSnapshot::keep_grains(const Frame& before, const Frame& now) {
    grains_.reserve(now.fragments.size());
    for (std::size_t i = 0; i < now.fragments.size(); ++i) {
        const auto& [patch, placement, drift] = now.fragments[i];
        const Vec2 centre = patch.mesh->centre(patch.triangle);
        grains_.push_back({patch,
                           {placement.x_axis, placement.y_axis,
                            before.fragments[i].placement(centre), placement(centre)}});
    }
    bytes_ += std::span(grains_).size_bytes();
}

TickSnapshot::TickSnapshot(const Session& session, const Effects& effects,
                           const TickSnapshot* previous, std::size_t actions)
    : tick_(session.stage().tick()), actions_(actions), setting_(session.frame()) {
    const bool has_previous = previous != nullptr;
    cast_ = share(cast_of(setting_), has_previous ? previous->cast_ : nullptr);
    now_ = share(poses_of(setting_), has_previous ? previous->now_ : nullptr);
    const bool same_cast = has_previous && cast_ == previous->cast_;
    if (same_cast && setting_.fragments.empty()) {
        before_ = previous->now_;
    } else {
        const Frame before = session.frame(0);
        before_ = share(poses_of(before), now_);
        keep_grains(before, setting_);
    }
    // What crumbles has a new shape at every tick, and only its snapshot keeps that.
    for (const Piece& piece : session.stage().pieces()) {
        bytes_ += !same_cast && piece.crumble.front != 0 ? bytes_of(*piece.shape) : 0;
    }
    setting_.pieces = std::vector<Frame::Piece>();
    setting_.dust = std::vector<Frame::Piece>();
    setting_.fragments = std::vector<Frame::Fragment>();
    bytes_ += std::span(setting_.objects).size_bytes() + std::span(setting_.supports).size_bytes() +
              std::span(setting_.flames).size_bytes();
    for (const Frame::Link& link : setting_.links) {
        bytes_ += sizeof(link) + std::span(link.path).size_bytes();
    }
    if (has_previous && previous->effects_->revision() == effects.revision()) {
        effects_ = previous->effects_;
    } else {
        effects_ = std::make_shared<const Effects>(effects);
        bytes_ += effects.bytes();
    }
}

Frame TickSnapshot::frame(double progress) const {
    Frame frame = setting_;
    frame.time = tick_ - 1 + progress;
    for (Frame::Link& link : frame.links) {
        link.go_back(1 - progress);
    }
    frame.pieces.reserve(cast_->size());
    const Space space = Space::of_arena(frame.arena);
    for (std::size_t i = 0; i < cast_->size(); ++i) {
        const Actor& actor = (*cast_)[i];
        const Pose& from = (*before_)[i];
        const Pose& to = (*now_)[i];
        Sheet face{turned(from.x_axis, to.x_axis, progress),
                   turned(from.y_axis, to.y_axis, progress)};
        face.origin = glm::mix(Vec3(from.centre), Vec3(to.centre), progress) -
                      face(actor.identity.shape->moments.centroid);
        Frame::Piece piece{
            actor.identity,
            {.placement = actor.identity.in_plane ? Affine{face.x_axis, face.y_axis, face.origin}
                                                  : space.see(face),
             .face = face,
             .opacity = to.opacity,
             .drift = to.drift,
             .turn = to.turn}};
        if (actor.release_tick) {
            piece.ticks_since_break = std::max(0.0, frame.time - *actor.release_tick);
        }
        (actor.is_dust ? frame.dust : frame.pieces).push_back(std::move(piece));
    }
    frame.fragments.reserve(grains_.size());
    for (const Grain& grain : grains_) {
        const auto& [x_axis, y_axis, from, to] = grain.places;
        Affine placement{x_axis, y_axis};
        placement.origin = glm::mix(Vec2(from), Vec2(to), progress) -
                           placement(grain.patch.mesh->centre(grain.patch.triangle));
        frame.fragments.push_back({grain.patch, placement, to - from});
    }
    return frame;
}

}  // namespace shatterbox
