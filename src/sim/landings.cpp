#include "sim/landings.hpp"

#include <algorithm>

#include "sim/launch.hpp"
#include "sim/shatter.hpp"

namespace shatterbox {
namespace {

// Each break makes a few smaller parts, and a small one never breaks, so every cascade ends.
constexpr double kSmallestToBreakOnLanding = 0.55;  ///< Metres.
constexpr double kLargestFeltOnLanding = 1.3;  ///< Metres. A larger plate breaks as this one does.
constexpr double kMostPartsOfLanding = 5;
constexpr double kLeastPartOfLanding = 0.08;  ///< Of the plate's area.
/// A plate lands on a corner and turns, which spares it some of the blow.
constexpr double kShareFeltOnLanding = 0.85;
constexpr double kBurstOfLanding = 0.08;  ///< Of the landing's speed.
constexpr double kSpinOfLanding = 100;    ///< Degrees a second.

/// Half way from its middle to the corner that it landed on.
Pixel pixel_strained_by_landing(const Piece& piece) {
    const Plate& plate = piece.loose->plate;
    const Vec2 corner = std::ranges::min(plate.corners, {},
                                         [&](Vec2 each) { return (plate.turn * Vec3(each, 0)).y; });
    return pixel_at(piece.shape->moments.centroid + corner / piece.loose->scale / 2.0);
}

Settings settings_for_landing(const Stage& stage, const Piece& piece, double severity,
                              double speed) {
    const double parts = std::min(kMostPartsOfLanding, std::floor(2 * severity));
    const Settings usual =
        stage.object_of(piece).resolve(without_push(without_stages(stage.settings())));
    const auto area = static_cast<double>(piece.shape->moments.area);
    return Settings{{Setting::Shards, parts},
                    {Setting::Cracks, parts},
                    {Setting::Chips, 0},
                    {Setting::MinArea,
                     std::max(usual[Setting::MinArea], std::floor(kLeastPartOfLanding * area))},
                    {Setting::Burst, std::min(usual[Setting::Burst], kBurstOfLanding * speed)},
                    {Setting::BurstSpin, std::min(usual[Setting::BurstSpin], kSpinOfLanding)}}
        .over(whole_blow(usual));
}

}  // namespace

void break_hard_landings(Stage& stage) {
    for (const Stage::Landing& landing : stage.landings()) {
        if (landing.size < kSmallestToBreakOnLanding) {
            continue;
        }
        const double severity =
            kShareFeltOnLanding * landing.speed *
            std::sqrt(std::min(landing.size, kLargestFeltOnLanding)) /
            stage.objects()[landing.object].material().toughness_with(stage.settings());
        const std::optional<std::size_t> index =
            severity >= 1 ? stage.find_piece(landing.piece) : std::nullopt;
        if (!index) {
            continue;
        }
        const Piece& piece = stage.pieces()[*index];
        const Settings settings = settings_for_landing(stage, piece, severity, landing.speed);
        // One with no room for two shards would turn to dust.
        const bool can_part =
            static_cast<double>(piece.shape->moments.area) >= 4 * settings[Setting::MinArea];
        if (can_part && !piece.owed) {
            stage.set_owed(*index, {pixel_strained_by_landing(piece), 1, settings, landing.speed});
        }
    }
}

}  // namespace shatterbox
