// Any mask gives convex parts, and Box2D takes them at any scale without aborting.

#include "fracture/collider.hpp"

#include <array>
#include <span>

#include "physics/world.hpp"
#include "target.hpp"

namespace shatterbox {
namespace {

constexpr std::size_t kMaxPixels = 2048;

/// The input's first bytes. Each bit of the rest is a pixel.
struct Knobs {
    std::uint8_t width;
    std::uint8_t
        stretch;  ///< Makes each bit a block of pixels, so that thick shapes are found too.
    std::uint8_t tolerance;
    std::uint8_t full_thickness;
    std::uint8_t scale;
    std::uint8_t offset;
};

RunMask mask_of(const Knobs& knobs, std::span<const std::uint8_t> bits) {
    constexpr std::array kStretches{1, 1, 1, 1, 2, 3, 7, 40};
    const int width = knobs.width % 64 + 1;
    const Pixel block(kStretches.at(knobs.stretch % 8), kStretches.at(knobs.stretch / 8 % 8));
    const int offset = knobs.offset * 48;
    std::vector<Run> runs;
    for (int i = 0; i < static_cast<int>(std::min(bits.size() * 8, kMaxPixels)); ++i) {
        const Pixel corner = Pixel(i % width, i / width) * block + offset;
        for (int y = 0; (bits[i / 8] >> i % 8 & 1) != 0 && y < block.y; ++y) {
            runs.push_back({corner.y + y, corner.x, corner.x + block.x});
        }
    }
    return runs.empty() ? runs : union_of(runs);
}

void require_convex(const Ring& part) {
    require(part.size() >= 3 && part.size() <= 8, "a part has 3 to 8 vertices");
    const double area = signed_area(part);
    require(std::abs(area) > 0, "a part has an area");
    for_each_edge(part, [&](Vec2 from, Vec2 to) {
        for (const Vec2 vertex : part) {
            require(cross(to - from, vertex - from) * std::copysign(1, area) > -1e-6,
                    "a part is convex");
        }
    });
}

void drop_on_floor(std::vector<Ring> parts, const PixelBox& box, double metres_per_pixel) {
    const Vec2 size = Vec2(box.size()) * metres_per_pixel;
    for (Ring& part : parts) {
        for (Vec2& vertex : part) {
            vertex = (vertex - Vec2(box.min + box.max) / 2.0) * Vec2(1, -1) * metres_per_pixel;
        }
    }
    World world;
    world.set_gravity(10);
    BodyDefinition floor;
    floor.pinned = true;
    floor.parts = {box_ring({-50, -1}, {50, 0})};
    world.create(floor);
    BodyDefinition body;
    body.motion = {.position = {0, size.y / 2}, .velocity = {0, -1}, .spin = 1};
    body.inertia = length_squared(size) / 12;
    body.parts = std::move(parts);
    const BodyId id = world.create(body);
    world.step(1.0 / 60);
    const Motion motion = world.motion(id);
    require(std::isfinite(motion.position.x + motion.position.y + motion.angle + motion.spin),
            "the body's motion is finite");
}

}  // namespace
}  // namespace shatterbox

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace shatterbox;
    if (size <= sizeof(Knobs)) {
        return 0;
    }
    const Knobs knobs{data[0], data[1], data[2], data[3], data[4], data[5]};
    const RunMask mask = mask_of(knobs, std::span(data, size).subspan(sizeof knobs));
    if (mask.empty()) {
        return 0;
    }
    const Collider collider =
        make_collider(mask, {knobs.tolerance / 16.0, static_cast<double>(knobs.full_thickness)});
    require(!collider.outlines.empty() && !collider.parts.empty(), "a mask has a collider");
    for (const Ring& part : collider.parts) {
        require_convex(part);
    }
    const PixelBox box = box_of(mask);
    const double metres = 1e-4 * std::pow(1e6, knobs.scale / 255.0);  // From 0.1 mm to 100 m long.
    drop_on_floor(collider.parts, box, metres / std::max(box.size().x, box.size().y));
    return 0;
}
