#include "sim/simulation.hpp"

#include <bit>
#include <limits>
#include <utility>

#include "sim/arrange.hpp"
#include "sim/blast.hpp"
#include "sim/crowding.hpp"
#include "sim/explosives.hpp"
#include "sim/fire.hpp"
#include "sim/impacts.hpp"
#include "sim/landings.hpp"
#include "sim/shatter.hpp"
#include "sim/slice.hpp"
#include "sim/sounds.hpp"
#include "sim/steady_loads.hpp"

namespace shatterbox {
namespace {

/// What still stands of the object at the point, whatever flies before it.
std::optional<Hit> standing_hit(const Stage& stage, int object, Vec2 point) {
    for (std::size_t index = 0; index < stage.pieces().size(); ++index) {
        if (const Piece& piece = stage.pieces()[index];
            piece.object == object && piece.is_slab && piece.in_plane()) {
            if (const Pixel pixel = pixel_at(piece.placement.unapply(point));
                piece.shape->is_solid_at(pixel)) {
                return Hit{index, pixel};
            }
        }
    }
    return std::nullopt;
}

/// The object's piece at the point, or else its solid pixel nearest the point.
std::optional<Hit> aimed_hit(const Stage& stage, const ShatterAction& action) {
    std::optional<Hit> hit = stage.hit_test(action.point);
    const std::optional<int> object =
        action.object ? stage.find_object(*action.object) : std::nullopt;
    if (!object) {
        return hit;
    }
    if (hit && stage.pieces()[hit->piece].object == *object) {
        return stage.pieces()[hit->piece].in_plane()
                   ? hit
                   : standing_hit(stage, *object, action.point).value_or(*hit);
    }
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t index = 0; index < stage.pieces().size(); ++index) {
        if (const Piece& piece = stage.pieces()[index]; piece.object == *object) {
            const Hit near = stage.nearest_hit(index, action.point);
            if (const double distance =
                    glm::distance(piece.placement(centre_of(near.pixel)), action.point);
                distance < least) {
                least = distance;
                hit = near;
            }
        }
    }
    return hit;
}

}  // namespace

Simulation::Simulation(const Scene& scene, const Settings& flags, std::vector<Ring> fixtures)
    : original_objects_(scene.objects),
      original_joints_(scene.joints),
      layers_{.scripted = scene.settings.over({}), .overrides = flags.over({})},
      stage_(scene.arena, layers_.with({}), scene.has_walls, std::move(fixtures),
             scene.work_limits) {
    stage_.run_within_budget([&] { set_up(scene.objects, scene.joints); });
    stage_.end_set_up();
}

void Simulation::set_up(const std::vector<SceneObject>& objects,
                        const std::vector<SceneJoint>& joints) {
    for (const SceneObject& object : objects) {
        stage_.place(object);
    }
    for (const SceneJoint& joint : joints) {
        stage_.join(joint);
    }
    if (stage_.settings()[Setting::PlayOnStart] != 0) {
        for (const SceneObject& object : objects) {
            perform(CrumbleAction{.object = object.name});
        }
    }
}

UndoPoint Simulation::present() const {
    return has_just_placed_ ? history_.back().after_placing(stage_.objects().back())
                            : UndoPoint(stage_, crumbler_);
}

bool Simulation::apply(const Action& action, bool is_final) {
    // The action that halts the stage counts as done, so that a replay has it too.
    bool acted = !stage_.halt_cause();
    stage_.run_within_budget([&] { acted = apply_or_throw(action, is_final); });
    return acted;
}

bool Simulation::apply_or_throw(const Action& action, bool is_final) {
    stage_.pay_for_action();
    std::optional<UndoPoint> before =
        is_undoable(action) && !is_final ? std::optional(present()) : std::nullopt;
    const Settings settings = stage_.settings();
    if (!std::visit([this](const auto& which) { return perform(which); }, action)) {
        return false;
    }
    if (is_one_of<SetAction>(action) && stage_.settings() == settings) {
        return true;  // A replay may leave it out.
    }
    if (is_undoable(action) || arranges(action)) {
        undone_.clear();
    }
    if (before) {
        history_.push_back(*std::move(before));
        forget_oldest(history_);
    } else if (is_undoable(action)) {
        history_.clear();
    }
    has_just_placed_ = is_one_of<PlaceAction>(action) && is_undoable(action) && !is_final;
    // Thinning out looks at every piece. These make no shards and come in long runs, so they leave
    // it to the tick.
    if (!is_one_of<PlaceAction, EditAction, DeleteAction, JoinAction, UnjoinAction>(action)) {
        thin_out(stage_);
    }
    return true;
}

void Simulation::step() {
    if (stage_.halt_cause()) {
        stage_.step();
    } else {
        stage_.run_within_budget([this] { step_or_throw(); });
    }
    stage_.sounds().end_step();
}

void Simulation::step_or_throw() {
    has_just_placed_ = false;
    if (grab_) {
        grab_->pull(stage_);
    }
    stage_.step();
    sound_impacts(stage_);
    sound_motion(stage_);
    Analyst analyst(stage_);
    resolve_impacts(stage_, analyst);
    bear_steady_loads(stage_, analyst);
    break_hard_landings(stage_);
    relieve_crowding(stage_);
    pay_owed_strikes(stage_);
    crumbler_.step(stage_, layers_);
    spread_fire(stage_, crumbler_, layers_);
    burn_fuses(stage_);
    pop_balloons(stage_);
    thin_out(stage_);
}

bool Simulation::in_motion() const {
    if (stage_.halt_cause()) {
        return false;
    }
    return stage_.in_motion() ||
           std::ranges::any_of(crumbler_.crumblings(), [this](const auto& crumbling) {
               return !stage_.objects()[crumbling.object].frozen;
           });
}

void Simulation::shatter_pixel(const Hit& hit, int depth) {
    has_just_placed_ = false;
    shatter(stage_, hit, depth, stage_.settings(), kClickForce, kNoBudget);
}

bool Simulation::perform(const ShatterAction& action) {
    const std::optional<Hit> hit = aimed_hit(stage_, action);
    if (hit) {
        shatter(stage_, *hit, action.depth, layers_.with(action.settings));
    }
    return hit.has_value();
}

bool Simulation::perform(const SetAction& action) {
    layers_.change(action.rank, action.settings);
    stage_.set_settings(layers_.with({}));
    return true;
}

bool Simulation::perform(const CrumbleAction& action) {
    return crumbler_.play(stage_, action, layers_);
}

bool Simulation::perform(const CrumbleControlAction& action) {
    return crumbler_.control(stage_, action);
}

bool Simulation::perform(const SliceAction& action) {
    return slice(stage_, action);
}

bool Simulation::perform(const BlastAction& action) {
    blast(stage_, action);
    return true;
}

bool Simulation::perform(const ThrowAction& action) {
    stage_.place(ball_of(action));
    return true;
}

bool Simulation::perform(const GrabAction& action) {
    const std::optional<Hit> hit = stage_.hit_test(action.point);
    if (hit) {
        grab_.emplace(stage_, *hit, action.point);
    }
    return hit.has_value();
}

bool Simulation::perform(const DragAction& action) {
    if (grab_) {
        grab_->move_to(action.point);
    }
    return grab_.has_value();
}

bool Simulation::perform(const ReleaseAction& /*action*/) {
    return std::exchange(grab_, std::nullopt).has_value();
}

bool Simulation::perform(const PlaceAction& action) {
    stage_.place(action.object);
    return true;
}

bool Simulation::perform(const EditAction& action) {
    return edit(stage_, action);
}

bool Simulation::perform(const PinAction& action) {
    return pin(stage_, action);
}

bool Simulation::perform(const DeleteAction& action) {
    return erase(stage_, action);
}

bool Simulation::perform(const JoinAction& action) {
    return join(stage_, action);
}

bool Simulation::perform(const UnjoinAction& action) {
    return stage_.unjoin(action.index);
}

bool Simulation::travel(std::deque<UndoPoint>& from, std::deque<UndoPoint>& to) {
    if (from.empty()) {
        return false;
    }
    to.push_back(present());
    grab_.reset();
    from.back().restore(stage_, crumbler_);
    to.back().tag = from.back().tag;
    from.pop_back();
    return true;
}

Simulation::Detour Simulation::next_undo() const {
    const auto tagged = std::ranges::find_if(history_.rbegin(), history_.rend(), &UndoPoint::tag);
    return tagged == history_.rend()
               ? Detour()
               : Detour{tagged->tag, static_cast<int>(tagged - history_.rbegin()) + 1};
}

Simulation::Detour Simulation::next_redo() const {
    const auto tagged = std::ranges::find_if(undone_.rbegin(), undone_.rend(), &UndoPoint::tag);
    if (tagged == undone_.rend()) {
        return {};
    }
    const auto next_tagged = std::ranges::find_if(tagged + 1, undone_.rend(), &UndoPoint::tag);
    return {tagged->tag, static_cast<int>(next_tagged - undone_.rbegin())};
}

bool Simulation::perform(const UndoAction& /*action*/) {
    return travel(history_, undone_);
}

bool Simulation::perform(const RedoAction& /*action*/) {
    return travel(undone_, history_);
}

std::vector<SceneObject> Simulation::arrangement() const {
    std::vector<SceneObject> objects;
    objects.reserve(stage_.objects().size());
    for (const Object& object : stage_.objects()) {
        if (!object.deleted && !object.definition().thrown) {
            objects.push_back(object.definition());
        }
    }
    return objects;
}

std::vector<SceneJoint> Simulation::arranged_joints() const {
    return joints_among(stage_.joint_definitions(), arrangement());
}

bool Simulation::perform(const ResetAction& action) {
    if (action.objects) {
        original_objects_ = *action.objects;
        original_joints_ = action.joints;
    }
    const bool is_original = action.original || action.objects;
    const std::vector<SceneObject> objects = is_original ? original_objects_ : arrangement();
    const std::vector<SceneJoint> joints = is_original ? original_joints_ : arranged_joints();
    grab_.reset();
    crumbler_ = {};
    stage_.set_contents({});
    set_up(objects, joints);
    return true;
}

std::uint64_t Simulation::hash() const {
    std::uint64_t state = 0;
    const auto add = [&](std::initializer_list<double> values) {
        for (const double value : values) {
            state = hash_combine(state, std::bit_cast<std::uint64_t>(value));
        }
    };
    const auto add_motion = [&](const Motion& motion) {
        add({motion.position.x, motion.position.y, motion.angle, motion.velocity.x,
             motion.velocity.y, motion.spin});
    };
    for (const Piece& piece : stage_.pieces()) {
        state = hash_combine(state, piece.object);
        for (const Run& run : piece.shape->solid) {
            for (const int value : {run.y, run.x0, run.x1}) {
                state = hash_combine(state, value);
            }
        }
        add_motion(piece.motion);
        if (piece.loose) {
            const Plate& plate = piece.loose->plate;
            add({plate.position.z, plate.velocity.z, plate.turn.w, plate.turn.x, plate.turn.y,
                 plate.turn.z, plate.spin.x, plate.spin.y});
        }
        for (const Crack& crack :
             piece.damage ? std::span(piece.damage->cracks) : std::span<const Crack>()) {
            add({crack.path.back().x, crack.path.back().y});
        }
        if (piece.release) {
            state = hash_combine(state, piece.release->ticks - piece.release->waited);
        }
    }
    for (const Joint& joint : stage_.joints()) {
        state = hash_combine(state, joint.broken ? 1 : 0);
    }
    for (const Fragment& fragment : stage_.fragments().live()) {
        add_motion(fragment.motion);
    }
    return state;
}

}  // namespace shatterbox
