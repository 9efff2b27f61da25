#include "ui/studio/camera_keys.hpp"

namespace shatterbox {
namespace {

/// Rounded toward the usual orbit, which every room allows.
Orbit in_round_figures(const Orbit& orbit) {
    const auto cut = [](double value, double usual, double steps) {
        const double way = (value - usual) * steps;
        return (usual * steps + std::trunc(way + std::copysign(1e-6, way))) / steps;
    };
    return {cut(orbit.yaw, 0, 10), cut(orbit.pitch, 0, 10), cut(orbit.dolly, 1, 1000)};
}

}  // namespace

std::optional<std::size_t> camera_key_at_playhead(const Director& director) {
    const std::vector<CameraMove::Key>& keys = director.shot().camera->keys;
    const auto frames_off = [&](const CameraMove::Key& key) {
        return std::abs(key.seconds - director.seconds()) * director.spec().fps;
    };
    const auto nearest = std::ranges::min_element(keys, {}, frames_off);
    return nearest != keys.end() && frames_off(*nearest) < 0.501
               ? std::optional<std::size_t>(nearest - keys.begin())
               : std::nullopt;
}

std::size_t set_camera_key(Director& director, const Orbit& orbit) {
    constexpr double kShortestMove = 0.25;  // Seconds.
    Take take = director.take();
    CameraMove camera = *director.shot().camera;
    const double seconds = clip_time(director.seconds());
    if (camera.keys.empty() && seconds >= kShortestMove) {
        camera.keys.emplace_back();
    }
    const std::optional<std::size_t> known = camera_key_at_playhead(director);
    const std::size_t index = known ? *known : insert_key(camera, {seconds});
    Orbit& keyed = camera.keys[index].orbit;
    keyed = {std::clamp(orbit.yaw, -CameraMove::kMostTurn, CameraMove::kMostTurn),
             std::clamp(orbit.pitch, -CameraMove::kMostTurn, CameraMove::kMostTurn),
             std::clamp(orbit.dolly, CameraMove::kLeastDolly, CameraMove::kMostDolly)};
    take.scene.shot.camera = camera;
    keyed = in_round_figures(Framing(take, director.spec().size).camera().keys[index].orbit);
    set_camera(director, std::move(camera));
    return index;
}

Orbit orbit_at_playhead(const Director& director) {
    const CameraMove& camera = director.schedule().framing().camera();
    const std::optional<std::size_t> index = camera_key_at_playhead(director);
    return index ? camera.keys[*index].orbit : camera.orbit_at(director.seconds());
}

std::size_t insert_key(CameraMove& camera, const CameraMove::Key& key) {
    const auto place =
        std::ranges::upper_bound(camera.keys, key.seconds, {}, &CameraMove::Key::seconds);
    const std::size_t index = place - camera.keys.begin();
    camera.keys.insert(place, key);
    return index;
}

void set_camera(Director& director, CameraMove camera) {
    Preset changes;
    changes.shot.camera = std::move(camera);
    director.change(changes);
}

}  // namespace shatterbox
