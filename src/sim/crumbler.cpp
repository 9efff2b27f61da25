#include "sim/crumbler.hpp"

#include <algorithm>
#include <utility>

namespace shatterbox {

Vec2 frag_point(const Stage& stage, int object, const Settings& settings) {
    const SceneObject& definition = stage.objects()[object].definition();
    const std::optional<std::size_t> whole = stage.find_whole(object);
    const Vec2 centre =
        whole ? stage.pieces()[*whole].placement(Vec2(definition.sprite->size()) / 2.0)
              : definition.centre;
    const auto or_else = [&](Setting setting, double automatic) {
        return settings[setting] == kAutomatic ? automatic : settings[setting];
    };
    return {or_else(Setting::FragX, centre.x), or_else(Setting::FragY, centre.y)};
}

bool Crumbler::is_playing(int object) const {
    return std::ranges::find(crumblings_, object, &Crumbling::object) != crumblings_.end();
}

bool Crumbler::is_crumbling(const Piece& piece) const {
    return std::ranges::find(crumblings_, piece.crumble.crumbling, &Crumbling::id) !=
           crumblings_.end();
}

/// Meshes each piece that is tagged for this crumbling and has no front yet, nearest first.
void Crumbler::add_fronts(Stage& stage, Crumbling& crumbling, const Settings& settings,
                          std::optional<Vec2> world_point) {
    struct Waiting {
        double distance;
        std::size_t index;
        Vec2 point;
    };
    std::vector<Waiting> waiting;
    for (const std::size_t index : stage.pieces_of(crumbling.object)) {
        const Piece& piece = stage.pieces()[index];
        if (piece.crumble.crumbling == crumbling.id && piece.crumble.front == 0) {
            const Vec2 point =
                world_point ? piece.placement.unapply(*world_point) : crumbling.point;
            waiting.push_back(
                {glm::distance(centre_of(nearest_pixel(piece.shape->solid, point)), point), index,
                 point});
        }
    }
    std::ranges::stable_sort(waiting, {}, &Waiting::distance);
    for (const Waiting& next : waiting) {
        crumbling.fronts.emplace_back(next_id_, stage.pieces()[next.index], next.point,
                                      stage.objects()[crumbling.object].resolve(settings),
                                      stage.meter(kCrumbling));
        stage.set_crumbling(next.index, {crumbling.id, next_id_++});
    }
}

void Crumbler::start(Stage& stage, const std::vector<std::size_t>& pieces, Vec2 point,
                     const Settings& own, const SettingLayers& layers) {
    const Piece& first = stage.pieces()[pieces.front()];
    Crumbling crumbling{next_id_++, first.object, first.placement.unapply(point), own};
    for (const std::size_t index : pieces) {
        stage.set_crumbling(index, {crumbling.id});
    }
    add_fronts(stage, crumbling, layers.with(own), point);
    for (const CrumbleFront& front : crumbling.fronts) {
        crumbling.automatic_rate += front.remaining() / kAutomaticCrumbleSeconds;
    }
    stage.set_frozen(crumbling.object, false);
    crumblings_.push_back(std::move(crumbling));
}

bool Crumbler::play(Stage& stage, const CrumbleAction& action, const SettingLayers& layers) {
    if (!action.object) {
        const Vec2 point = action.point.value_or(stage.arena() / 2.0);
        const std::optional<Hit> hit = stage.hit_test(point);
        if (hit && !is_crumbling(stage.pieces()[hit->piece]) &&
            stage.object_of(stage.pieces()[hit->piece]).material().breakable) {
            start(stage, {hit->piece}, point, action.settings, layers);
        }
        return hit.has_value();
    }
    const std::optional<int> object = stage.find_object(*action.object);
    if (!object || is_playing(*object) || !stage.objects()[*object].material().breakable) {
        return object.has_value();
    }
    if (stage.objects()[*object].eroded) {
        stage.restore(*object);  // Play starts from the whole mesh.
    }
    std::vector<std::size_t> pieces;
    std::ranges::copy(stage.pieces_of(*object), std::back_inserter(pieces));
    if (!pieces.empty()) {
        start(stage, pieces,
              action.point.value_or(frag_point(stage, *object, layers.with(action.settings))),
              action.settings, layers);
    }
    return !pieces.empty();
}

bool Crumbler::control(Stage& stage, const CrumbleControlAction& action) {
    const std::optional<int> object = stage.find_object(action.object);
    if (!object) {
        return false;
    }
    stage.set_frozen(*object, action.command == CrumbleCommand::Pause);
    if (action.command == CrumbleCommand::Stop || action.command == CrumbleCommand::Restore) {
        std::erase_if(crumblings_,
                      [&](const Crumbling& crumbling) { return crumbling.object == *object; });
    }
    if (action.command == CrumbleCommand::Restore) {
        stage.restore(*object);
    }
    return true;
}

void Crumbler::step(Stage& stage, const SettingLayers& layers) {
    constexpr double kRoundingSlack = 1e-9;  // So that 60 ticks at 60 a second make 60, not 59.
    for (Crumbling& crumbling : crumblings_) {
        if (stage.objects()[crumbling.object].frozen) {
            continue;
        }
        stage.meter(kCrumbling)
            .spend_each(stage.pieces_of(crumbling.object).size(), kWorkPerRunSearched);
        const Settings settings = layers.with(crumbling.own_settings);
        add_fronts(stage, crumbling, settings,
                   std::nullopt);  // For the shards of a piece broken meanwhile.
        const double rate = settings[Setting::FragRate];
        crumbling.owed += (rate == kAutomatic ? crumbling.automatic_rate : rate) * kSecondsPerTick;
        for (CrumbleFront& front : crumbling.fronts) {
            if (const auto due = static_cast<int>(crumbling.owed + kRoundingSlack); due > 0) {
                crumbling.owed -= front.advance(stage, due, settings);
            }
        }
        std::erase_if(crumbling.fronts, [](const CrumbleFront& front) { return front.finished(); });
    }
    std::erase_if(crumblings_, [&](const Crumbling& crumbling) {
        return std::ranges::none_of(stage.pieces_of(crumbling.object), [&](std::size_t index) {
            return stage.pieces()[index].crumble.crumbling == crumbling.id;
        });
    });
}

}  // namespace shatterbox
