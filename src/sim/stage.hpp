#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <ranges>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "frame/event.hpp"
#include "frame/frame.hpp"
#include "physics/plate_flight.hpp"
#include "physics/world.hpp"
#include "scene/object_names.hpp"
#include "sim/fragment_pool.hpp"
#include "sim/joint_list.hpp"
#include "sim/object.hpp"
#include "sim/piece_list.hpp"
#include "sim/rubble.hpp"
#include "sim/sound_log.hpp"

namespace shatterbox {

/// The price of looking through a mask, as for its nearest pixel.
constexpr double kWorkPerRunSearched = 5;

/// With `stress`, the steady loads on a piece are looked at no more often than this.
constexpr int kTicksBetweenLooks = 4;

/// A solid pixel of a piece.
struct Hit {
    std::size_t piece = 0;  ///< Index into the pieces; good until they next change.
    Pixel pixel{};
};

/// The arena and all that is in it. It keeps the pieces, their bodies and the count of their pixels
/// in step; the rules that change them live elsewhere.
class Stage {
public:
    /// All that is on a stage, as a value to go back to.
    struct Contents {
        std::vector<Object> objects;
        PieceList pieces;
        JointList joints;
        std::vector<Dust> dust;
        FragmentPool fragments;
        std::vector<Scorch> scorches;
        int next_id = 1;
        std::int64_t initial_area = 0;  ///< Solid pixels that ever entered.
        std::int64_t gone_area = 0;
        int crackings = 0;  ///< How often a piece has been cracked and not parted.
    };

    /// `fixtures` are convex, immovable, and part of the arena.
    Stage(Vec2 arena, const Settings& settings, bool has_walls, std::vector<Ring> fixtures,
          const WorkLimits& limits = {});

    [[nodiscard]] Vec2 arena() const { return arena_; }
    [[nodiscard]] bool has_walls() const { return has_walls_; }
    [[nodiscard]] std::span<const Ring> fixtures() const { return fixtures_; }
    [[nodiscard]] int tick() const { return tick_; }
    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const Contents& contents() const { return contents_; }
    [[nodiscard]] std::span<const Object> objects() const { return contents_.objects; }
    [[nodiscard]] const Object& object_of(const Placed& placed) const {
        return objects()[placed.object];
    }
    /// After a deletion, the first call of either of these goes through its whole list.
    [[nodiscard]] std::span<const Piece> pieces() const { return contents_.pieces.all(); }
    [[nodiscard]] std::span<const Joint> joints() const { return contents_.joints.all(); }
    [[nodiscard]] std::span<const Dust> dust() const { return contents_.dust; }
    [[nodiscard]] const FragmentPool& fragments() const { return contents_.fragments; }
    [[nodiscard]] std::int64_t initial_area() const { return contents_.initial_area; }
    [[nodiscard]] std::int64_t gone_area() const { return contents_.gone_area; }

    /// Of the plates that struck the ground in the last step.
    struct Landing {
        int object = 0;
        Vec2 position{};
        double size = 0;
        double speed = 0;
        int piece = 0;  ///< Its id.
    };
    [[nodiscard]] std::span<const Landing> landings() const { return landings_; }

    /// The contacts that began in the last step.
    [[nodiscard]] std::span<const Impact> impacts() const { return world_.impacts(); }

    /// For a piece in the plane.
    [[nodiscard]] std::vector<Pressure> pressures_on(const Piece& piece) const {
        return world_.pressures_on(piece.body);
    }
    [[nodiscard]] Motion motion_of(BodyId body) const { return world_.motion(body); }
    [[nodiscard]] Pull pull_of(std::size_t joint) const { return world_.pull_of(joint); }
    /// The last tick at which anything in the plane moved, came, went or cracked.
    [[nodiscard]] int stirred_at() const { return stirred_at_; }
    /// Whether `stress` is on, and some piece may need another look.
    [[nodiscard]] bool is_straining() const {
        return tick_ <= std::max(stirred_at_, strained_at_) + kTicksBetweenLooks + 1 &&
               settings_[Setting::Stress] != 0;
    }
    void keep_straining() { strained_at_ = std::max(strained_at_, tick_); }

    [[nodiscard]] const WorkBudget& budget() const { return budget_; }
    /// Whatever may cost much pays through one of these, within a call of run_within_budget.
    [[nodiscard]] WorkMeter meter(std::string_view purpose) { return {budget_, purpose}; }
    /// For what any action costs, such as remembering the stage for undo.
    void pay_for_action();
    void end_set_up() { budget_.end_set_up(); }
    /// If the change passes a limit, the stage halts: from then on it is a still picture, and makes
    /// no change that it is given.
    void run_within_budget(const std::function<void()>& change);
    /// A sentence on why it has halted, if it has.
    [[nodiscard]] const std::optional<std::string>& halt_cause() const { return halt_cause_; }

    [[nodiscard]] Work work() const { return world_.work(); }
    [[nodiscard]] std::vector<int> contacts_by_slot() const { return world_.contacts_by_slot(); }

    [[nodiscard]] std::vector<const Piece*> pieces_by_id() const;
    [[nodiscard]] std::optional<std::size_t> find_piece(int id) const;
    /// Of a piece that must exist. Naming its object spares a look through all the others.
    /// Throws std::logic_error.
    [[nodiscard]] std::size_t index_of(int id, std::optional<int> object = std::nullopt) const;
    [[nodiscard]] std::optional<int> find_object(std::string_view name) const;

    /// The indices of the object's pieces.
    [[nodiscard]] std::ranges::iota_view<std::size_t, std::size_t> pieces_of(int object) const;
    /// The piece that is all of the object, if it has not been broken.
    [[nodiscard]] std::optional<std::size_t> find_whole(int object) const;

    [[nodiscard]] std::vector<SceneJoint> joint_definitions() const;
    /// The indices of the joints that hold the object, in order.
    [[nodiscard]] std::vector<std::size_t> joints_of(int object) const {
        return contents_.joints.indices_of(object);
    }
    /// The objects, and all that are joined to them, directly or through others.
    [[nodiscard]] std::vector<int> assembly_of(std::vector<int> objects) const;
    /// Metres: the side of a square of the same area.
    [[nodiscard]] double size_of(const Placed& placed) const;

    /// Whether a rope is burning, or an explosive is about to go off.
    [[nodiscard]] bool is_fuse_lit() const;
    /// Whether the picture may differ from the tick before.
    [[nodiscard]] bool in_motion() const;

    /// The nearest piece with a solid pixel at `point`, as drawn at `progress` through the tick.
    [[nodiscard]] std::optional<Hit> hit_test(Vec2 point, double progress = 1) const;

    /// Or failing that, the nearest solid pixel in the plane within `slack` metres.
    [[nodiscard]] std::optional<Hit> hit_near(Vec2 point, double progress, double slack) const;

    /// The piece's solid pixel nearest `point`.
    [[nodiscard]] Hit nearest_hit(std::size_t index, Vec2 point) const;

    void set_settings(const Settings& settings);

    /// Builds a new world around the contents, and adds the `placed`. It will not continue exactly
    /// as the old one did.
    void set_contents(Contents contents, std::span<const Object> placed = {});

    /// A new object, whole. Its name is made up if it has none, or one that is taken.
    void place(SceneObject definition);

    /// Takes away all that is left of the object, and puts it whole where its definition says.
    void restore(int object);
    /// As restore, for a definition whose pixels may differ.
    void remake(int object, SceneObject definition);
    void delete_object(int object);

    /// Its pieces stay as they are, with the mass and surface that the definition gives.
    void redefine(int object, SceneObject definition);
    void mark_eroded(int object) { contents_.objects[object].eroded = true; }
    void set_frozen(int object, bool frozen);
    void set_charge(int object, Charge charge) { contents_.objects[object].charge = charge; }

    /// Adds it, or puts it in place of another. False unless its objects are whole, and two.
    bool join(const SceneJoint& definition, std::optional<std::size_t> index = std::nullopt);
    /// False if there is no such joint.
    bool unjoin(std::size_t index);
    /// As assembly_of, but it gives each assembly only once between two steps.
    std::vector<int> take_unsettled(std::vector<int> objects);
    /// Breaks it, that share of the way along.
    void snap(std::size_t index, double share, bool burns = false);
    /// So that it no longer goes by where its ends are.
    void fix_length(std::size_t index, std::optional<double> length) {
        contents_.joints.all()[index].definition.length = length;
    }

    /// Gives a piece that is yet to enter its id and its birth tick.
    void identify(Piece& piece);
    /// Gives the successors bodies, the piece's place in the drawing order, and ids if they have
    /// none. One whose release is due has it at once.
    void replace(std::size_t index, std::vector<Piece> successors);
    /// Either way, it is then in the plane, where it was seen, and waits for no release.
    void set_pinned(std::size_t index, bool pinned);
    /// Lets go of a piece now.
    void release(std::size_t index, const Release& release);
    /// Adds to the movement of a piece that is out of the plane.
    void toss(std::size_t index, Vec3 velocity, Vec3 spin);
    /// As toss, by a hand. For one step the piece passes ledges and heaps, and cannot break.
    void carry(std::size_t index, Vec3 velocity, Vec3 spin);
    /// For a piece in the plane.
    void set_velocity(std::size_t index, Vec2 velocity, double spin);
    void set_owed(std::size_t index, OwedStrike owed) {
        contents_.pieces.all()[index].owed = std::make_shared<const OwedStrike>(owed);
    }
    /// Whatever the piece does from now on is no longer part of being placed.
    void disturb(std::size_t index) { contents_.pieces.all()[index].is_settling = false; }
    void set_damage(std::size_t index, std::shared_ptr<const Damage> damage);
    /// It is made if the piece has none.
    [[nodiscard]] Strain& strain_of(std::size_t index);
    void set_crumbling(std::size_t index, CrumbleTag tag) {
        contents_.pieces.all()[index].crumble = tag;
    }

    /// They fade from view, and count as gone.
    void remove_if(const std::function<bool(const Piece&)>& doomed);
    void add_dust(Dust dust);
    void add_scorch(Scorch scorch);
    void add_fragment(Fragment fragment) {
        contents_.fragments.add(std::move(fragment), pool_context());
    }

    void announce(Event event) { events_.emplace_back(std::move(event)).tick = tick_; }
    std::vector<Event> take_events() { return std::exchange(events_, {}); }
    [[nodiscard]] SoundLog& sounds() { return sounds_; }
    [[nodiscard]] const SoundLog& sounds() const { return sounds_; }

    /// A stage that has halted only counts the tick.
    void step();

private:
    void build_world();
    void pay_for_tick();
    void pay_for_change_to(const Settings& settings);
    void pay_for_bodies(std::span<const Piece> pieces);
    /// Has every piece looked at again, since its strength may have changed.
    void strain_anew();
    void put_body(Piece& piece);
    void admit(Piece& piece);
    void add(Object object);
    void note_name(int object);
    void add_whole(int object);
    /// Takes away all that is left of the object, and leaves its joints to the caller.
    void clear_object(int object);
    /// Keeps the object's joints on the same pixels as it is given another definition.
    void carry_joints(int object, const SceneObject& definition);
    /// It leaves the world alone, so that the two can step at once.
    void step_plates();
    /// For a piece that has just entered, or has been stepped in the plane.
    static void watch_stillness(Piece& piece, bool is_new);
    void step_dust();
    bool take_hold(Joint& joint);
    /// To whichever successor owns each pixel. One whose pixel none owns lets go.
    void hand_over_joints(const Piece& old, std::span<Piece> successors);
    /// For an object that is whole again.
    void rejoin(int object);
    void tie_joints();
    void step_joints();
    void drop_body(Piece& piece);
    void return_to_plane(Piece& piece) const;
    void release_if_due(Piece& piece);
    PlateStep step_loose(Placed& placed, const Ground& ground) const;
    [[nodiscard]] bool is_past_lens(const Placed& placed) const;
    [[nodiscard]] FragmentPool::Context pool_context() { return {&world_, objects(), &settings_}; }

    Vec2 arena_;
    bool has_walls_;
    std::vector<Ring> fixtures_;
    Settings settings_;
    WorkBudget budget_;
    std::optional<std::string> halt_cause_;
    World world_;
    std::vector<BodyId> arena_bodies_;
    BodyId ceiling_{};  ///< There is none until something floats.
    Contents contents_;
    Rubble rubble_;
    ObjectNames names_;      ///< The names of the objects that are not deleted.
    std::set<int> settled_;  ///< The objects that take_unsettled has given since the last step.
    std::vector<Event> events_;
    SoundLog sounds_;
    std::vector<Landing> landings_;
    int tick_ = 0;
    int stirred_at_ = 0;
    int strained_at_ = -1;
};

}  // namespace shatterbox
