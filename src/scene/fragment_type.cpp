#include "scene/fragment_type.hpp"

#include <algorithm>
#include <array>

#include "platform/names.hpp"

namespace shatterbox {
namespace {

constexpr double kAirDrag = 2.2;  ///< Per second.

/// 0 before `from`, 1 after `to`, and smooth between.
double ramp(double from, double to, double value) {
    return glm::smoothstep(from, to, value);
}

/// A wave from -1 to 1 of period 1, far cheaper than a sine.
double wave(double phase) {
    const double within = phase - static_cast<int>(phase + 4096) + 4096;
    return 4 * std::abs(within - 0.5) - 1;
}

/// Eddies that neighbouring fragments share, so that they drift in wisps.
Vec2 eddy(const Flight& fragment) {
    const Vec2 at = glm::clamp(fragment.motion.position, -2000.0, 2000.0);
    const double time = (fragment.age % 6000) * 0.01 + fragment.quirk * 0.15;
    return {wave(at.y * 0.45 + time), wave(at.x * 0.45 + time)};
}

Vec2 random_push(Vec2 push, double spread, Random& random) {
    const double speed = glm::length(push);
    return push * random.between(0.6, 1.4) +
           direction(random.between(0, 2 * kPi)) * (speed * spread);
}

constexpr FragmentType kScatter{
    .name = "scatter",
    .launch =
        [](Flight& fragment, Vec2 push, Random& random) {
            fragment.motion.velocity += random_push(push, 0.3, random);
            fragment.motion.spin += random.between(-4, 4);
        },
    .acceleration = [](const Flight&, double) { return Vec2(0); },
    .look =
        [](const Flight& fragment, double seconds, double spent) {
            const double tumble = seconds * (7 + 4 * fragment.quirk);
            return FragmentLook{
                .size = 1 - 0.7 * ramp(0.3, 1, spent),
                .tumble = tumble,
                .opacity = 1 - ramp(0.7, 1, spent),
                .tint = {10, 12, 24, channel_level(0.4 * (1 - std::abs(std::cos(tumble))))}};
        },
};

constexpr FragmentType kAsh{
    .name = "ash",
    .launch =
        [](Flight& fragment, Vec2 push, Random& random) {
            fragment.motion.velocity += random_push(push * 0.4, 0.8, random);
            fragment.motion.spin += random.between(-3, 3);
        },
    .acceleration =
        [](const Flight& fragment, double) {
            const Vec2 wind = Vec2(2.2, 0.7) * (1 + 0.4 * fragment.quirk) + eddy(fragment) * 1.1;
            return (wind - fragment.motion.velocity) * kAirDrag;
        },
    .look =
        [](const Flight& fragment, double seconds, double spent) {
            const std::uint8_t grey = channel_level(0.55 + 0.2 * fragment.quirk);
            return FragmentLook{
                .size = 1 - 0.7 * ramp(0, 0.8, spent),
                .tumble = seconds * 4 * fragment.quirk,
                .opacity = 1 - ramp(0.35, 1, spent),
                .tint = {grey, grey, grey, channel_level(0.9 * ramp(0, 0.45, spent))}};
        },
};

constexpr FragmentType kEmber{
    .name = "ember",
    .is_fire = true,
    .launch =
        [](Flight& fragment, Vec2 push, Random& random) {
            fragment.motion.velocity += random_push(push * 0.4, 1, random);
            fragment.motion.spin += random.between(-5, 5);
        },
    .acceleration =
        [](const Flight& fragment, double) {
            const Vec2 draught =
                Vec2(0, 2.8 + 1.3 * fragment.quirk) + eddy(fragment) * Vec2(1.2, 0.4);
            return (draught - fragment.motion.velocity) * 2.5;
        },
    .look =
        [](const Flight& fragment, double seconds, double spent) {
            // White-hot, then yellow, orange and red.
            const double heat = 1 - spent + 0.1 * wave(seconds * 5 + fragment.quirk);
            return FragmentLook{
                .size = 1 - 0.8 * ramp(0, 0.85, spent),
                .opacity = 1 - ramp(0.6, 1, spent),
                .glow = 0.8 * ramp(0, 0.25, spent),
                .tint = {255, channel_level(0.12 + 0.8 * heat * heat),
                         channel_level(2.2 * heat - 1.7), channel_level(ramp(-0.05, 0.08, spent))}};
        },
};

constexpr FragmentType kFall{
    .name = "fall",
    .has_body = true,
    .launch =
        [](Flight& fragment, Vec2 push, Random& random) {
            fragment.motion.velocity += random_push(push * 0.5, 0.5, random);
            fragment.motion.spin += random.between(-2, 2);
        },
    .acceleration = [](const Flight&, double gravity) { return Vec2(0, -gravity); },
    .look = [](const Flight&, double,
               double spent) { return FragmentLook{.opacity = 1 - ramp(0.85, 1, spent)}; },
};

constexpr FragmentType kDust{
    .name = "dust",
    .launch =
        [](Flight& fragment, Vec2 push, Random& random) {
            fragment.motion.velocity += random_push(push * 0.3, 1.2, random);
            fragment.motion.spin += random.between(-6, 6);
        },
    .acceleration =
        [](const Flight& fragment, double) {
            return (Vec2(0, 1 + 0.7 * fragment.quirk) - fragment.motion.velocity) * kAirDrag;
        },
    .look =
        [](const Flight& fragment, double, double spent) {
            const double grain = 0.62 + 0.25 * fragment.quirk;
            return FragmentLook{.size = std::lerp(1.0, grain, ramp(0, 0.25, spent)),
                                .opacity = 1 - ramp(0.3, 0.85 + 0.15 * fragment.quirk, spent)};
        },
};

constexpr std::array kTypes{kScatter, kAsh, kEmber, kFall, kDust};

}  // namespace

Vec2 push_of_air(const Flight& fragment, double wind, double turbulence) {
    return (Vec2(wind * (1 + 0.45 * fragment.quirk), 0) + eddy(fragment) * turbulence) * kAirDrag;
}

std::vector<std::string_view> fragment_type_names() {
    return names_in(kTypes);
}

int fire_type() {
    return static_cast<int>(std::ranges::find_if(kTypes, &FragmentType::is_fire) - kTypes.begin());
}

const FragmentType& fragment_type_at(int index) {
    return kTypes.at(index);
}

}  // namespace shatterbox
