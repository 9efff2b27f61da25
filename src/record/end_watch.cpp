#include "record/end_watch.hpp"

#include <algorithm>

namespace shatterbox {
namespace {

/// What has left the frame may yet fall back into it.
constexpr int kQuietTicks = 2 * kTicksPerSecond;
/// Metres: what is drawn may lie this far outside a collider.
constexpr double kPlay = 0.05;

}  // namespace

EndWatch::EndWatch(const Take& take, const ClipSpec& spec)
    : look_(spec.look),
      last_action_(take.scene.actions.empty() ? 0 : take.scene.actions.back().tick),
      end_tick_(last_action_ + 1) {
    const Framing framing(take, spec.size);
    box_ = framing.view().bounds().grown(2 / framing.view().pixels_per_metre);
    fading_ = framing.fading();
}

bool EndWatch::sees_motion(const Session& session) const {
    const Stage& stage = session.stage();
    const auto shows = [&](const Placed& placed, bool fades) {
        const Bounds bounds = placed.world_bounds();
        return fades && fading_.edge_width > 0
                   ? box_.margin_around(bounds) > 0
                   : box_.overlaps(bounds.grown(kPlay + placed.thickness));
    };
    const auto piece_moves = [&](const Piece& piece) {
        const bool crumbles = session.simulation().crumbler().is_playing(piece.object) &&
                              !stage.object_of(piece).frozen;
        const bool cracks =
            (piece.damage && piece.damage->end() > stage.tick()) ||
            (piece.body && piece.strain && piece.strain->overloads > 0 && stage.is_straining());
        const bool fades = piece.depth > 0 && !piece.release && !piece.is_slab;
        if (fades && fading_.life_ticks > 0) {
            return stage.tick() - piece.release_tick < fading_.life_ticks && shows(piece, true);
        }
        return (piece.awake || piece.release || crumbles || cracks) && shows(piece, fades);
    };
    const auto fragment_moves = [&](const Fragment& fragment) {
        const SceneObject& object = stage.objects()[fragment.object].definition();
        const std::array<Vec2, 3> corners = fragment.mesh->corners(fragment.triangle);
        const double size = glm::length(bounds_of(corners).size()) * object.metres_per_pixel();
        return !stage.objects()[fragment.object].frozen &&
               box_.overlaps(
                   Bounds{fragment.motion.position, fragment.motion.position}.grown(size));
    };
    return std::ranges::any_of(stage.pieces(), piece_moves) ||
           std::ranges::any_of(stage.fragments().live(), fragment_moves) ||
           std::ranges::any_of(stage.dust(), [&](const Dust& dust) { return shows(dust, true); });
}

void EndWatch::watch(const Session& session, const Effects& effects) {
    if (done_) {
        return;
    }
    const Stage& stage = session.stage();
    const int tick = stage.tick();
    const Frame weather{1.0 * tick, stage.arena(), stage.has_walls(),
                        stage.settings()[Setting::Gravity]};
    if (sees_motion(session) || effects.shows_in(box_, weather, look_)) {
        end_tick_ = std::max(end_tick_, tick + 1);
    }
    const bool is_still = !session.simulation().in_motion() && !effects.active(tick);
    gave_up_ = tick > last_action_ + kLongestWaitSeconds * kTicksPerSecond;
    done_ = gave_up_ || (tick >= end_tick_ && (is_still || tick >= end_tick_ + kQuietTicks));
}

}  // namespace shatterbox
