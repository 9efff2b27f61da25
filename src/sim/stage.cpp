#include "sim/stage.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "fracture/parallel.hpp"
#include "sim/arena.hpp"
#include "sim/bodies.hpp"

namespace shatterbox {

Stage::Stage(Vec2 arena, const Settings& settings, bool has_walls, std::vector<Ring> fixtures,
             const WorkLimits& limits)
    : arena_(arena),
      has_walls_(has_walls),
      fixtures_(std::move(fixtures)),
      settings_(settings),
      budget_(limits),
      rubble_(arena, has_walls) {
    build_world();
}

void Stage::build_world() {
    world_.clear();
    world_.set_gravity(settings_[Setting::Gravity]);
    arena_bodies_.clear();
    rubble_ = {arena_, has_walls_};
    if (has_walls_) {
        arena_bodies_.push_back(world_.create(walls_of(arena_, settings_)));
    }
    for (const Ring& fixture : fixtures_) {
        arena_bodies_.push_back(world_.create(fixture_of(fixture, settings_)));
    }
    for (Piece& piece : contents_.pieces.all()) {
        piece.stand_still();
        // It may have slept under another gravity, or on something that had just been taken away.
        piece.awake =
            piece.loose ? piece.awake || settings_[Setting::Gravity] < 0 : !piece.is_fixed();
        put_body(piece);
    }
    contents_.fragments.rebuild_bodies(pool_context());
}

void Stage::set_contents(Contents contents, std::span<const Object> placed) {
    contents_ = std::move(contents);
    names_ = {};
    settled_.clear();
    for (int object = 0; object < std::ssize(objects()); ++object) {
        note_name(object);
    }
    build_world();
    for (const Object& object : placed) {
        add(object);
    }
    set_settings(settings_);
    announce({Event::Kind::Rewind});
    sounds_.clear();
}

void Stage::set_settings(const Settings& settings) {
    const bool gravity_changed = settings[Setting::Gravity] != settings_[Setting::Gravity];
    pay_for_change_to(settings);
    if (settings != settings_) {  // A replay leaves out a change that is none.
        strain_anew();
    }
    settings_ = settings;
    world_.set_gravity(settings[Setting::Gravity]);
    for (const BodyId body : arena_bodies_) {
        world_.set_surface(body, wall_surface(settings));
    }
    std::vector<Surface> surfaces;
    for (int object = 0; object < std::ssize(objects()); ++object) {
        if (objects()[object].has_stale_material(settings)) {
            redefine(object, objects()[object].definition());
        }
        surfaces.push_back(objects()[object].surface(settings));
    }
    for (Piece& piece : contents_.pieces.all()) {
        if (piece.body) {
            world_.set_surface(piece.body, surfaces[piece.object]);
        } else if (piece.loose) {
            piece.awake = piece.awake || gravity_changed;
        }
    }
    for (const Fragment& fragment : fragments().live()) {
        if (fragment.body) {
            world_.set_surface(fragment.body, surfaces[fragment.object]);
        }
    }
}

void Stage::put_body(Piece& piece) {
    stirred_at_ = tick_;
    if (piece.in_plane() && (!piece.release || piece.release->needs_body)) {
        const BodyDefinition body = body_of(piece, object_of(piece), settings_);
        if (body.weight < 0 && has_walls_ && !world_.has(ceiling_)) {
            ceiling_ = world_.create(ceiling_of(arena_, settings_));
        }
        world_.put(piece.body, body);
    }
}

void Stage::drop_body(Piece& piece) {
    if (piece.body) {
        stirred_at_ = tick_;
        world_.destroy(std::exchange(piece.body, {}));
    }
}

void Stage::identify(Piece& piece) {
    piece.id = contents_.next_id++;
    piece.birth_tick = piece.release_tick = tick_;
}

void Stage::admit(Piece& piece) {
    if (piece.is_fixed()) {
        piece.motion = {piece.motion.position, piece.motion.angle};
    }
    piece.awake = !piece.is_fixed();
    watch_stillness(piece, true);
    put_body(piece);
}

void Stage::add_whole(int object) {
    const SceneObject& definition = objects()[object].definition();
    Piece piece;
    piece.object = object;
    piece.shape = objects()[object].whole();
    piece.placement = piece.previous_placement = definition.placement();
    piece.pinned = definition.pinned || definition.anchored;
    piece.motion = {piece.placement(piece.shape->moments.centroid),
                    definition.angle * kRadiansPerDegree, definition.velocity,
                    definition.spin * kRadiansPerDegree};
    piece.is_settling = !piece.pinned && definition.velocity == Vec2(0) && definition.spin == 0;
    identify(piece);
    pay_for_bodies({&piece, 1});
    admit(piece);
    contents_.pieces.add(std::move(piece));
}

void Stage::note_name(int object) {
    if (const Object& named = objects()[object]; !named.deleted) {
        names_.give(named.definition().name, object);
    }
}

void Stage::add(Object object) {
    object.first_tick = tick_;
    contents_.initial_area +=
        contents_.objects.emplace_back(std::move(object)).whole()->moments.area;
    const int index = static_cast<int>(objects().size()) - 1;
    note_name(index);
    add_whole(index);
}

void Stage::place(SceneObject definition) {
    if (definition.name.empty() || !names_.add(definition.name)) {
        definition.name = names_.add_default(*definition.sprite);
    }
    add({std::move(definition), settings_, objects(), meter("the shapes of its objects")});
}

void Stage::clear_object(int object) {
    bool was_whole = false;
    for (Piece& piece : contents_.pieces.of(object)) {
        was_whole = piece.is_whole();
        drop_body(piece);
        contents_.gone_area += piece.shape->moments.area;
    }
    contents_.pieces.erase_of(object);
    if (!was_whole) {  // A whole object has shed nothing.
        contents_.gone_area += contents_.fragments.remove_of(object, pool_context());
        // It does not fade, since time may be standing still.
        std::erase_if(contents_.dust,
                      [object](const Dust& speck) { return speck.object == object; });
    }
    Object& cleared = contents_.objects[object];
    cleared.frozen = cleared.eroded = false;
    cleared.charge = {};
    cleared.broken_at.reset();
}

void Stage::restore(int object) {
    for (const Piece& piece : contents_.pieces.of(object)) {
        hand_over_joints(piece, {});
    }
    clear_object(object);
    contents_.gone_area -= objects()[object].whole()->moments.area;
    add_whole(object);
    rejoin(object);
}

void Stage::remake(int object, SceneObject definition) {
    Object remade(std::move(definition), settings_);
    // Its old pixels leave the accounts, and the new ones enter as gone, to be restored.
    const std::int64_t growth =
        remade.whole()->moments.area - objects()[object].whole()->moments.area;
    contents_.initial_area += growth;
    contents_.gone_area += growth;
    carry_joints(object, remade.definition());
    contents_.objects[object] = std::move(remade);
    restore(object);
}

void Stage::delete_object(int object) {
    clear_object(object);
    contents_.objects[object].deleted = true;
    contents_.joints.erase_of(object);
    names_.remove(objects()[object].definition().name);
}

void Stage::redefine(int object, SceneObject definition) {
    carry_joints(object, definition);
    contents_.objects[object].redefine(std::move(definition), settings_);
    for (Piece& piece : contents_.pieces.of(object)) {
        pay_for_bodies({&piece, 1});
        admit(piece);
    }
}

void Stage::set_frozen(int object, bool frozen) {
    if (std::exchange(contents_.objects[object].frozen, frozen) != frozen) {
        contents_.fragments.refresh_bodies(object, pool_context());
    }
}

void Stage::replace(std::size_t index, std::vector<Piece> successors) {
    constexpr double kWorkPerPieceMoved = 30;
    auto& all = contents_.pieces.all();
    meter("its many pieces")
        .spend_each(successors.size() == 1 ? 1 : all.size() - index, kWorkPerPieceMoved);
    pay_for_bodies(successors);
    drop_body(all[index]);
    if (all[index].is_whole()) {
        Object& object = contents_.objects[all[index].object];
        object.broken_at = tick_;
        object.broken_where = all[index].motion.position;
    }
    for (Piece& successor : successors) {
        if (successor.id == 0) {
            identify(successor);
        }
        successor.strain.reset();
        if (const Boxed<Strain>& strain = all[index].strain;
            strain && strain->proof && (successor.is_slab || successor.depth == 0)) {
            successor.strain = Strain{strain->proof, strain->lopsided_proof};
            successor.strain->has_come_free =
                strain->has_come_free || (all[index].pinned && !successor.pinned);
        }
    }
    hand_over_joints(all[index], successors);
    for (Piece& successor : successors) {
        admit(successor);
        release_if_due(successor);
    }
    // What crumbles is replaced at every tick, mostly by one piece, and then no other has to move.
    const auto place = all.begin() + static_cast<std::ptrdiff_t>(index);
    if (successors.empty()) {
        all.erase(place);
    } else {
        *place = std::move(successors.front());
        all.insert(place + 1, std::make_move_iterator(successors.begin() + 1),
                   std::make_move_iterator(successors.end()));
    }
}

void Stage::set_pinned(std::size_t index, bool pinned) {
    Piece& piece = contents_.pieces.all()[index];
    disturb(index);
    if (piece.strain) {
        piece.strain->is_proven = false;  // It is being placed anew.
    }
    if (std::exchange(piece.pinned, pinned) != pinned || piece.release || piece.loose) {
        piece.release.reset();
        return_to_plane(piece);
        admit(piece);
    }
}

void Stage::set_velocity(std::size_t index, Vec2 velocity, double spin) {
    Piece& piece = contents_.pieces.all()[index];
    disturb(index);
    piece.motion.velocity = velocity;
    piece.motion.spin = spin;
    piece.awake = !piece.is_fixed();
    world_.set_velocity(piece.body, velocity, spin);
}

void Stage::add_dust(Dust dust) {
    contents_.gone_area += dust.shape->moments.area;
    if (!is_past_lens(dust)) {
        contents_.dust.push_back(std::move(dust));
    }
}

void Stage::add_scorch(Scorch scorch) {
    constexpr std::size_t kMaxScorches = 6;
    if (contents_.scorches.size() == kMaxScorches) {
        contents_.scorches.erase(contents_.scorches.begin());
    }
    contents_.scorches.push_back(scorch);
}

void Stage::remove_if(const std::function<bool(const Piece&)>& doomed) {
    std::erase_if(contents_.pieces.all(), [&](Piece& piece) {
        if (!doomed(piece)) {
            return false;
        }
        drop_body(piece);
        hand_over_joints(piece, {});
        add_dust({static_cast<const Placed&>(piece), piece.awake});
        return true;
    });
}

void Stage::step_dust() {
    for (Dust& speck : contents_.dust) {
        ++speck.age;
        speck.stand_still();
        if (speck.falls && speck.loose) {
            step_loose(speck, rubble_.ground_under(speck, 0));
        } else if (speck.falls) {
            Motion motion = speck.motion;
            motion.velocity.y -= settings_[Setting::Gravity] * kSecondsPerTick;
            motion.position += motion.velocity * kSecondsPerTick;
            if (has_walls_) {
                motion.position.y =
                    std::max(motion.position.y, std::min(0.0, speck.motion.position.y));
            }
            motion.angle += motion.spin * kSecondsPerTick;
            speck.move(motion, object_of(speck).definition().scale());
        }
    }
    std::erase_if(contents_.dust, [this](const Dust& speck) {
        return speck.age >= Dust::kLifeTicks || is_past_lens(speck);
    });
}

void Stage::step() {
    std::erase_if(events_,
                  [this](const Event& event) { return event.tick < tick_; });  // Nobody listens.
    settled_.clear();
    sounds_.begin_step(++tick_);
    if (halt_cause_) {
        return;
    }
    pay_for_tick();
    tie_joints();
    constexpr int kPlatesWorthAThread = 400;
    const auto is_flying = [](const Piece& piece) { return piece.awake && !piece.body; };
    // The ledges are found here, so that the plates' thread reads nothing that Box2D moves.
    rubble_.survey(*this, meter("its many pieces"));
    in_parallel(2, std::ranges::count_if(pieces(), is_flying) >= kPlatesWorthAThread,
                [this](std::size_t task) {
                    task == 0 ? world_.step(kSecondsPerTick, meter("its collisions"))
                              : step_plates();
                });
    const double gravity = settings_[Setting::Gravity];
    const auto is_lost = [&](const Piece& piece) {
        return piece.awake && (is_past_lens(piece) ||
                               has_left_arena(piece.motion.position, arena_,
                                              object_of(piece).floats() ? -gravity : gravity));
    };
    bool any_lost = false;
    for (Piece& piece : contents_.pieces.all()) {
        if (piece.body) {
            piece.stand_still();
            const bool was_awake = std::exchange(piece.awake, world_.awake(piece.body));
            if (was_awake || piece.awake) {
                stirred_at_ = tick_;
                piece.is_settling = piece.is_settling && piece.awake;
                piece.move(world_.motion(piece.body), object_of(piece).definition().scale());
                watch_stillness(piece, false);
            }
        }
        any_lost = any_lost || is_lost(piece);
    }
    for (Piece& piece : contents_.pieces.all()) {
        if (piece.release) {
            ++piece.release->waited;
            release_if_due(piece);
        }
    }
    step_joints();
    step_dust();
    contents_.gone_area += contents_.fragments.step(pool_context());
    if (any_lost) {
        remove_if(is_lost);
    }
}

}  // namespace shatterbox
