#include "scene/room.hpp"

#include <array>

#include "platform/names.hpp"

namespace shatterbox {
namespace {

constexpr auto kRooms = std::to_array<Room>({
    {"gallery", {-0.28, 0.48, 0.83}, {0.92, 0.95, 1}, {1.3, 0.45, 14, 0.33}},
    {"workshop", {0.34, 0.48, 0.81}, {1, 0.84, 0.6}, {0.7, 0.35, 9, 0.3}},
    {"kitchen", {-0.48, 0.38, 0.79}, {1, 0.95, 0.84}, {0.45, 0.75, 5, 0.42}},
    {"cellar", {0.3, 0.56, 0.77}, {0.8, 0.94, 1}, {2.3, 0.4, 11, 0.8}},
    {"terrace", {-0.6, 0.4, 0.69}, {1, 0.8, 0.58}, {0.3, 0.4, 18, 0.14}, 1.7 / 9},
});

}  // namespace

std::vector<std::string_view> room_names() {
    return names_in(kRooms);
}

const Room& room_at(int index) {
    return kRooms.at(index);
}

}  // namespace shatterbox
