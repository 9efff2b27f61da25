#include "record/end_watch.hpp"

#include <algorithm>

namespace shatterbox {
namespace {

/// What has left the frame may yet fall back into it.
constexpr int kQuietTicks = 2 * kTicksPerSecond;
/// Of all that there is to break: less than this in the frame is not worth waiting for.
constexpr double kStragglersShare = 0.06;
constexpr int kStragglersTicks = 12;
/// Metres: what is drawn may lie this far outside a collider.
constexpr double kPlay = 0.05;

/// With two pixels to spare.
Bounds frame_box(const Viewfinder& finder) {
    return finder.view().bounds().grown(2 / finder.view().pixels_per_metre);
}

bool may_fade(const Piece& piece) {
    return piece.depth > 0 && !piece.release && !piece.is_slab;
}

}  // namespace

EndWatch::EndWatch(const Take& take, const ClipSpec& spec)
    : schedule_(take, spec),
      arena_(take.scene.arena),
      look_(spec.look),
      has_scenery_(take.scene.shot.background->kind == Backdrop::Kind::Room ||
                   !spec.optics.backings.empty()),
      knows_speed_(*take.scene.shot.speed != kAutomatic || *take.scene.shot.seconds == kAutomatic),
      last_action_(take.scene.actions.empty() ? 0 : take.scene.actions.back().tick),
      end_tick_(last_action_ + 1) {}

std::vector<Viewfinder> EndWatch::views_from(double seconds) const {
    constexpr int kSteps = 12;
    const double end = schedule_.framing().camera().end();
    std::vector<Viewfinder> views;
    for (int step = seconds < end ? 0 : kSteps; step <= kSteps; ++step) {
        views.emplace_back(
            schedule_.framing().view_at(std::lerp(seconds, end, 1.0 * step / kSteps)), arena_);
    }
    return views;
}

std::vector<Viewfinder> EndWatch::views_at(int tick) const {
    if (!knows_speed_ || schedule_.framing().camera().end() == 0) {
        return views_from(0);
    }
    return {Viewfinder(schedule_.framing().view_at(schedule_.seconds_of(tick)), arena_)};
}

bool EndWatch::shows(const Viewfinder& finder, const Placed& placed, bool fades) const {
    const bool fades_at_edge = fades && schedule_.framing().fading().edge_width > 0;
    const Sheet face = placed.face_at(1);
    Bounds seen;
    for (const Ring& outline : placed.shape->collider.outlines) {
        seen.include(
            finder.bounds_seen(face, outline, fades_at_edge ? 0 : kPlay + placed.thickness));
    }
    const Bounds box = frame_box(finder);
    return !seen.empty() && (fades_at_edge ? box.margin_around(seen) > 0 : box.overlaps(seen));
}

bool EndWatch::shows_piece(const Viewfinder& finder, const Piece& piece, int tick) const {
    const double life = schedule_.framing().fading().life_ticks;
    const bool is_gone = may_fade(piece) && life > 0 && tick - piece.release_tick >= life;
    return !is_gone && shows(finder, piece, may_fade(piece));
}

bool EndWatch::sees_motion(const Viewfinder& finder, const Session& session) const {
    const Stage& stage = session.stage();
    const auto piece_moves = [&](const Piece& piece) {
        const bool crumbles = session.simulation().crumbler().is_playing(piece.object) &&
                              !stage.object_of(piece).frozen;
        const bool cracks =
            (piece.damage && piece.damage->end() > stage.tick()) ||
            (piece.body && piece.strain && piece.strain->overloads > 0 && stage.is_straining());
        const bool fades = may_fade(piece) && schedule_.framing().fading().life_ticks > 0;
        return (piece.awake || piece.release || crumbles || cracks || fades) &&
               shows_piece(finder, piece, stage.tick());
    };
    const auto fragment_moves = [&](const Fragment& fragment) {
        const SceneObject& object = stage.objects()[fragment.object].definition();
        const std::array<Vec2, 3> corners = fragment.mesh->corners(fragment.triangle);
        const double size = glm::length(bounds_of(corners).size()) * object.metres_per_pixel();
        return !stage.objects()[fragment.object].frozen &&
               frame_box(finder).overlaps(
                   finder.bounds_seen(Sheet(), std::array{fragment.motion.position}, size));
    };
    return std::ranges::any_of(stage.pieces(), piece_moves) ||
           std::ranges::any_of(stage.fragments().live(), fragment_moves) ||
           std::ranges::any_of(stage.dust(),
                               [&](const Dust& dust) { return shows(finder, dust, true); });
}

bool EndWatch::sees_only_stragglers(const Viewfinder& finder, const Session& session) const {
    const Stage& stage = session.stage();
    if (stage.has_walls() || !stage.fragments().live().empty()) {
        return false;
    }
    double broken = 0;
    double seen = 0;
    for (const Object& object : stage.objects()) {
        broken += static_cast<double>(object.whole()->moments.area) *
                  std::pow(object.definition().metres_per_pixel(), 2);
    }
    for (const Piece& piece : stage.pieces()) {
        if (shows_piece(finder, piece, stage.tick())) {
            if (!may_fade(piece) || !piece.awake) {
                return false;  // It is there to stay.
            }
            seen += std::pow(stage.size_of(piece), 2) *
                    schedule_.framing().fading().left_of_life(stage.tick() - piece.release_tick);
        }
    }
    return seen < kStragglersShare * broken;
}

void EndWatch::cut_stragglers_short() {
    if (end_tick_ > busy_until_ + kStragglersTicks) {
        end_tick_ = busy_until_ + kStragglersTicks;
        fading_ = {1.0 * busy_until_, 1.0 * end_tick_};
    }
}

void EndWatch::wait_for_camera(const Stage& stage) {
    const double seconds = schedule_.seconds_of(end_tick_);
    const double camera_end = schedule_.framing().camera().end();
    const auto sees_a_piece = [&](const Viewfinder& finder) {
        return std::ranges::any_of(stage.pieces(), [&](const Piece& piece) {
            return shows_piece(finder, piece, stage.tick());
        });
    };
    if (knows_speed_ && seconds < camera_end &&
        (has_scenery_ || std::ranges::any_of(views_from(seconds), sees_a_piece))) {
        end_tick_ = std::max(end_tick_, static_cast<int>(schedule_.moment_at(camera_end).tick) + 1);
    }
}

void EndWatch::watch(const Session& session, const Effects& effects) {
    if (done_) {
        return;
    }
    const Stage& stage = session.stage();
    const int tick = stage.tick();
    const Frame weather{1.0 * tick, stage.arena(), stage.has_walls(),
                        stage.settings()[Setting::Gravity]};
    const auto sees_change = [&](const Viewfinder& finder) {
        const Bounds around_arena = Bounds{Vec2(0), arena_}.grown(glm::length(arena_));
        return sees_motion(finder, session) ||
               effects.shows_in(finder.plane_in_view().value_or(around_arena), weather, look_);
    };
    if (const std::vector<Viewfinder> views = views_at(tick);
        std::ranges::any_of(views, sees_change)) {
        end_tick_ = std::max(end_tick_, tick + 1);
        if (!std::ranges::all_of(views, [&](const Viewfinder& finder) {
                return sees_only_stragglers(finder, session);
            })) {
            busy_until_ = end_tick_;
        }
    }
    const bool is_still = !session.simulation().in_motion() && !effects.active(tick);
    gave_up_ = tick > last_action_ + kLongestWaitSeconds * kTicksPerSecond;
    done_ = gave_up_ || (tick >= end_tick_ && (is_still || tick >= end_tick_ + kQuietTicks));
    if (done_) {
        cut_stragglers_short();
        wait_for_camera(stage);
    }
}

}  // namespace shatterbox
