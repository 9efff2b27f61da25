#include "sim/heap.hpp"

#include <algorithm>
#include <cmath>

namespace shatterbox {

Heap::Heap(const Bounds& area, double cell)
    : origin_(area.min),
      cell_(cell),
      size_(glm::max(Pixel(glm::ceil(area.size() / cell)) + 1, Pixel(2, 1))) {}

Vec2 Heap::on_grid(Vec2 place) const {
    return glm::clamp((place - origin_) / cell_, Vec2(0), Vec2(size_ - 1));
}

Heap::Patch Heap::patch_at(Vec2 place) const {
    const Vec2 at = on_grid(place);
    const Pixel node = glm::min(Pixel(at), glm::max(size_ - 2, 0));
    return {node.y * size_.x + node.x, size_.y > 1 ? size_.x : 0, at - Vec2(node)};
}

Heap::Top Heap::top_at(Vec2 place, double gap) const {
    const auto height_of = [&](int index) {
        const Node& node = nodes_[index];
        return std::max(0.0, node.height - std::max(0.0, node.gap - gap));
    };
    const auto [first, to_next_row, share] = patch_at(place);
    const Vec2 back(height_of(first), height_of(first + 1));
    const Vec2 front(height_of(first + to_next_row), height_of(first + to_next_row + 1));
    const Vec2 along = glm::mix(back, front, share.y);
    const Vec2 rise = front - back;
    return {glm::mix(along.x, along.y, share.x),
            Vec2(along.y - along.x, glm::mix(rise.x, rise.y, share.x)) / cell_};
}

Heap::Top Heap::top_under(const Lump& lump) const {
    constexpr double kFeet = 0.7;  // Of the radius: where a lump that spans cells is borne.
    if (nodes_.empty()) {
        return {};
    }
    const double span = kFeet * lump.radius;
    if (2 * span < cell_) {
        return top_at(lump.centre, lump.gap);
    }
    const auto height_at = [&](Vec2 way) {
        return top_at(lump.centre + way * span, lump.gap).height;
    };
    const Vec2 low(height_at({-1, 0}), height_at({0, -1}));
    const Vec2 high(height_at({1, 0}), height_at({0, 1}));
    return {(low.x + low.y + high.x + high.y + 2 * height_at({0, 0})) / 6,
            (high - low) / (2 * span)};
}

void Heap::add(const Lump& lump, double depth) {
    constexpr double kLeastJumble = 0.1;
    const double gap = lump.gap * std::clamp(depth / lump.radius, kLeastJumble, 1.0);
    nodes_.resize(static_cast<std::size_t>(size_.x) * size_.y);
    const auto cover = [&](Node& node, double share) {
        ++work_;
        node.height += share * (lump.thickness + gap);
        node.gap += std::min(1.0, share) * std::max(0.0, gap - node.gap);
    };
    const double radius = lump.radius / cell_;
    if (radius < 1) {
        const double cells = size_.y > 1 ? kPi * radius * radius : 2 * radius;
        const auto [first, to_next_row, share] = patch_at(lump.centre);
        for (const auto& [row, part] :
             {std::pair(first, 1 - share.y), {first + to_next_row, share.y}}) {
            cover(nodes_[row], cells * part * (1 - share.x));
            cover(nodes_[row + 1], cells * part * share.x);
        }
        return;
    }
    const Vec2 middle = on_grid(lump.centre);
    const double rim = radius + 0.5;
    const Pixel first = glm::max(Pixel(glm::ceil(middle - rim)), 0);
    const Pixel last = glm::min(Pixel(middle + rim), size_ - 1);
    for (int row = first.y; row <= last.y; ++row) {
        for (int column = first.x; column <= last.x; ++column) {
            cover(nodes_[row * size_.x + column],
                  std::clamp(rim - glm::distance(Vec2(column, row), middle), 0.0, 1.0));
        }
    }
}

}  // namespace shatterbox
