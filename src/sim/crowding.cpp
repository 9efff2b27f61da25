#include "sim/crowding.hpp"

#include <algorithm>
#include <functional>

#include "fracture/random_axis.hpp"
#include "sim/launch.hpp"

namespace shatterbox {
namespace {

/// To add a contact, Box2D goes through all that one of the two bodies has. So a body costs the
/// square of its contacts, and this is the most for all fluff together, less what flying plates
/// cost.
constexpr double kMostCost = 2.5e6;
constexpr int kContactsPerBody = 20;  ///< That the body itself counts as.
constexpr double kCostOfPlate = 550;
constexpr int kFewContacts = 4000;

constexpr double kDepthSpeed = 0.8;  ///< Metres a second.
constexpr double kSpin = 3;          ///< Radians a second.

}  // namespace

void relieve_crowding(Stage& stage) {
    const auto is_awake_fluff = [&](const Piece& piece) {
        return piece.body && piece.awake && stage.object_of(piece).is_fluff(*piece.shape);
    };
    if (stage.work().contacts < kFewContacts ||
        std::ranges::none_of(stage.pieces(), is_awake_fluff)) {
        return;
    }
    const std::vector<int> contacts = stage.contacts_by_slot();
    std::vector<std::pair<double, std::size_t>> costs;
    double excess = 0;
    double plates = 0;
    for (std::size_t index = 0; index < stage.pieces().size(); ++index) {
        if (const Piece& piece = stage.pieces()[index]; is_awake_fluff(piece)) {
            excess +=
                costs.emplace_back(std::pow(contacts[piece.body.slot] + kContactsPerBody, 2), index)
                    .first;
        } else if (piece.loose && piece.awake) {
            plates += kCostOfPlate;
        }
    }
    excess -= std::max(kMostCost / 2, kMostCost - plates);
    std::ranges::sort(costs, std::greater());
    for (auto each = costs.begin(); each != costs.end() && excess > 0; ++each) {
        if (const Piece& piece = stage.pieces()[each->second]; fits_out_of_plane(stage, piece)) {
            Random random(piece.id);
            stage.release(each->second,
                          {.velocity = {0, 0, random.between(-kDepthSpeed, kDepthSpeed)},
                           .spin = random_axis(random) * kSpin,
                           .leaves_plane = true});
            excess -= 1.5 * each->first;  // Its neighbours gain too.
        }
    }
}

}  // namespace shatterbox
