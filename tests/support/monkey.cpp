#include "support/monkey.hpp"

#include <fmt/core.h>

#include "formats/preset_file.hpp"
#include "formats/scene_fields.hpp"
#include "formats/sprite_file.hpp"
#include "support/masks.hpp"
#include "support/ragged.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

/// More than this makes the run slow, and finds nothing new.
constexpr int kMostPieces = 120;

/// With more, a tick would stall the game.
constexpr Work kMostWork{.parts = 5000, .contacts = 60000};

bool is_finite(const Motion& motion) {
    return std::isfinite(glm::length(motion.position + motion.velocity) + motion.angle +
                         motion.spin);
}

Image ring_on_white() {
    Image image = ring_image(48);
    std::ranges::replace(image.pixels(), Rgba(), Rgba{255, 255, 255, 255});
    return image;
}

}  // namespace

Monkey::Monkey(int seed)
    : random_(seed),
      sprites_{load_sprite("builtin:ball"),
               load_sprite("builtin:knight"),
               load_sprite("builtin:sheet"),
               std::make_shared<const Sprite>("dot.png", Image({1, 1}, {9, 9, 9, 20})),
               std::make_shared<const Sprite>(
                   "line.png",
                   painted({40, 40}, mask_where({40, 40}, [](Vec2 p) { return p.x == p.y; }))),
               std::make_shared<const Sprite>("ring.png", ring_on_white()),
               load_sprite("builtin:teapot")} {
    constexpr int kRaggedSide = 200;
    const RaggedKind& ragged = ragged_kinds()[seed % ragged_kinds().size()];
    sprites_.push_back(std::make_shared<const Sprite>("ragged.png", ragged.draw(kRaggedSide)));
    sprites_.push_back(std::make_shared<const Sprite>("hair.png", hair_image(kRaggedSide)));
    sprites_.push_back(std::make_shared<const Sprite>("text.png", text_image(kRaggedSide, 5)));
}

Scene Monkey::scene() {
    const Settings style =
        load_preset(random_.below(3) == 0 ? kClassicPreset : kPlayPreset).settings;
    Scene scene =
        scene_of({object(), object()}, Settings{{Setting::MaxPieces, kMostPieces / 2}}.over(style));
    scene.objects[0].name = "first";
    scene.joints = {joint(Simulation(scene, {}).stage())};
    scene.joints[0].objects = {"first", ""};
    return scene;
}

double Monkey::extreme_or(double usual, Range range) {
    const int draw = random_.below(40);
    return draw < 2 ? std::array{range.min, range.max}[draw] : usual;
}

Vec2 Monkey::anywhere() {
    return {extreme_or(random_.between(-1, 17), kCoordinate),
            extreme_or(random_.between(-1, 10), kCoordinate)};
}

int Monkey::any_material() {
    return random_.below(static_cast<int>(material_names().size()));
}

SceneObject Monkey::object() {
    // The lesser of two draws, since the last pictures are the slowest.
    const int count = static_cast<int>(sprites_.size());
    const std::shared_ptr<const Sprite>& sprite =
        sprites_[std::min({random_.below(count), random_.below(count)})];
    SceneObject made = object_of(sprite, extreme_or(random_.between(0.05, 4), kHeight));
    made.centre = anywhere();
    made.angle = extreme_or(random_.between(-180, 180), kAngle);
    made.velocity = {extreme_or(0, kSpeed), extreme_or(0, kSpeed)};
    made.spin = extreme_or(0, kSpin);
    made.flip = random_.below(2) == 0;
    made.pinned = random_.below(3) == 0;
    made.anchored = random_.below(5) == 0;
    made.material = random_.below(4) == 0 ? std::nullopt : std::optional(any_material());
    return made;
}

Settings Monkey::setting() {
    const SettingSpec& spec =
        setting_specs()[random_.below(static_cast<int>(setting_specs().size()))];
    if (spec.id == Setting::MaxPieces || spec.id == Setting::Shards || spec.id == Setting::Chips) {
        return {{spec.id, spec.min + random_.below(kMostPieces)}};
    }
    if (spec.choices != nullptr) {
        return {{spec.id, random_.below(static_cast<int>(spec.choices().size()))}};
    }
    const double usual = std::round(random_.between(spec.slider_min, spec.slider_max));
    return {{spec.id, std::array{spec.min, spec.max, usual, kUnset, kUnset}[random_.below(5)]}};
}

SceneJoint Monkey::joint(const Stage& stage) {
    SceneJoint made{static_cast<JointKind>(random_.below(kJointKinds.size()))};
    for (const int end : {0, 1}) {
        const int draw =
            random_.below(std::max(1, static_cast<int>(stage.pieces().size()) + 2 * end)) - 2 * end;
        const bool is_on_piece = draw >= 0 && draw < std::ssize(stage.pieces());
        made.objects[end] =
            is_on_piece ? stage.object_of(stage.pieces()[draw]).definition().name : "";
        made.points[end] = is_on_piece && random_.below(8) > 0
                               ? within_limits(point_on(stage.pieces()[draw]))
                               : anywhere();
    }
    if (spans(made.kind)) {
        made.length = random_.below(2) == 0
                          ? std::nullopt
                          : std::optional(extreme_or(random_.between(0, 5), kJointLength));
    } else {
        made.points[1] = made.points[0];
    }
    made.frequency = traits_of(made.kind).is_elastic
                         ? extreme_or(random_.between(0.5, 5), kFrequency)
                         : made.frequency;
    if (traits_of(made.kind).turns) {
        made.motor = extreme_or(random_.between(-400, 400), kSpin);
        if (random_.below(2) == 0) {
            made.torque = extreme_or(random_.between(0, 900), kTorque);
            made.min_angle = extreme_or(random_.between(-90, 10), kAngle);
            made.max_angle = std::max(*made.min_angle, extreme_or(random_.between(0, 90), kAngle));
        }
    }
    made.strength = random_.below(2) == 0
                        ? std::nullopt
                        : std::optional(extreme_or(random_.between(0, 900), kStrength));
    return made;
}

Action Monkey::action(const Stage& stage) {
    const bool aimed = !stage.pieces().empty();
    const Piece* piece =
        aimed ? &stage.pieces()[random_.below(static_cast<int>(stage.pieces().size()))] : nullptr;
    const Vec2 point =
        glm::clamp(aimed ? point_on(*piece) : anywhere(), kCoordinate.min, kCoordinate.max);
    const std::string name = aimed ? stage.object_of(*piece).definition().name : "";
    const int depth = random_.below(200) == 0 ? kMaxStrikeDepth : 1 + random_.below(2);
    SceneObject overlapping = object();
    overlapping.centre = point;
    const std::vector<Action> choices{
        ShatterAction{point, depth},
        ShatterAction{point, 1, setting().over({})},
        ShatterAction{
            point, 1, {{Setting::Reach, extreme_or(random_.between(0.05, 1.5), {0.01, 1000})}}},
        ShatterAction{point,
                      1,
                      {{Setting::Power, random_.between(0, 1)},
                       {Setting::Reach, random_.below(2) == 0 ? kAutomatic : 0.5}}},
        SliceAction{anywhere(), point},
        SetAction{setting(), SettingRank::Override},
        SetAction{setting(), SettingRank::Override},
        CrumbleAction{point},
        CrumbleAction{anywhere(), name},
        CrumbleControlAction{static_cast<CrumbleCommand>(random_.below(4)), name},
        SliceAction{anywhere(), anywhere()},
        BlastAction{point, extreme_or(random_.between(0.1, 4), kBlastRadius),
                    random_.between(0, kBlastForce.max)},
        ThrowAction{sprites_[0],
                    anywhere(),
                    {extreme_or(random_.between(-40, 40), kSpeed), random_.between(-40, 40)},
                    extreme_or(0.3, kBallRadius),
                    extreme_or(12, kBallMass)},
        GrabAction{point},
        DragAction{anywhere()},
        ReleaseAction{},
        PlaceAction{object()},
        PlaceAction{overlapping},
        EditAction{.object = name,
                   .height = extreme_or(random_.between(0.01, 5), kHeight),
                   .material = any_material()},
        EditAction{
            .object = name, .anchored = random_.below(2) == 0, .cutout = random_.below(2) == 0},
        PinAction{point, random_.below(2) == 0},
        DeleteAction{point},
        JoinAction{joint(stage)},
        JoinAction{joint(stage)},
        JoinAction{joint(stage), random_.below(3)},
        UnjoinAction{random_.below(6)},
        CrumbleAction{point, {}, {{Setting::FragmentType, fire_type()}}},
        UndoAction{},
        RedoAction{},
        random_.below(4) == 0 ? Action(ResetAction{random_.below(2) == 0}) : UndoAction{}};
    return choices[random_.below(static_cast<int>(choices.size()))];
}

std::optional<std::string> fault_in(const Stage& stage) {
    if (area_of_pieces(stage) + stage.fragments().area() + stage.gone_area() !=
            stage.initial_area() ||
        stage.gone_area() < 0) {
        return "the areas do not add up";
    }
    if (!std::ranges::all_of(stage.pieces(), is_finite, &Piece::motion) ||
        !std::ranges::all_of(stage.fragments().live(), is_finite, &Fragment::motion)) {
        return "a motion is not finite";
    }
    for (const Joint& joint : stage.joints()) {
        for (const Hold& hold : joint.holds) {
            const std::optional<std::size_t> piece = stage.find_piece(hold.piece);
            if (!joint.broken && !hold.is_fixed() &&
                !(piece && contains(stage.pieces()[*piece].shape->solid, hold.pixel))) {
                return "a joint has lost its pixel";
            }
        }
    }
    if (const Work work = stage.work();
        work.parts > kMostWork.parts || work.contacts > kMostWork.contacts) {
        return fmt::format("a tick has {} parts and {} contacts", work.parts, work.contacts);
    }
    return std::nullopt;
}

}  // namespace shatterbox
