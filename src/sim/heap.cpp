#include "sim/heap.hpp"

#include <algorithm>
#include <cmath>

namespace shatterbox {

Heap::Heap(const Bounds& area, double cell)
    : origin_(area.min),
      cell_(cell),
      nodes_(glm::max(Pixel(glm::ceil(area.size() / cell)) + 1, Pixel(2, 1))) {}

Vec2 Heap::on_grid(Vec2 place) const {
    return glm::clamp((place - origin_) / cell_, Vec2(0), Vec2(nodes_ - 1));
}

Heap::Patch Heap::patch_at(Vec2 place) const {
    const Vec2 at = on_grid(place);
    const Pixel node = glm::min(Pixel(at), glm::max(nodes_ - 2, 0));
    return {node.y * nodes_.x + node.x, nodes_.y > 1 ? nodes_.x : 0, at - Vec2(node)};
}

Heap::Top Heap::top_at(Vec2 place) const {
    const auto [first, to_next_row, share] = patch_at(place);
    const Vec2 back(heights_[first], heights_[first + 1]);
    const Vec2 front(heights_[first + to_next_row], heights_[first + to_next_row + 1]);
    const Vec2 along = glm::mix(back, front, share.y);
    const Vec2 rise = front - back;
    return {glm::mix(along.x, along.y, share.x),
            Vec2(along.y - along.x, glm::mix(rise.x, rise.y, share.x)) / cell_};
}

Heap::Top Heap::top_under(Vec2 centre, double radius) const {
    constexpr double kFeet = 0.7;  // Of the radius: where a disc that spans cells is borne.
    if (heights_.empty()) {
        return {};
    }
    const double span = kFeet * radius;
    if (2 * span < cell_) {
        return top_at(centre);
    }
    const auto height_at = [&](Vec2 way) { return top_at(centre + way * span).height; };
    const Vec2 low(height_at({-1, 0}), height_at({0, -1}));
    const Vec2 high(height_at({1, 0}), height_at({0, 1}));
    return {(low.x + low.y + high.x + high.y + 2 * height_at({0, 0})) / 6,
            (high - low) / (2 * span)};
}

void Heap::add(Vec2 centre, double radius, double volume) {
    heights_.resize(static_cast<std::size_t>(nodes_.x) * nodes_.y);
    const double height = volume / (cell_ * cell_);
    if (radius < cell_) {
        const auto [first, to_next_row, share] = patch_at(centre);
        for (const auto& [row, part] :
             {std::pair(first, 1 - share.y), {first + to_next_row, share.y}}) {
            heights_[row] += height * part * (1 - share.x);
            heights_[row + 1] += height * part * share.x;
        }
        return;
    }
    const Vec2 middle = on_grid(centre);
    const double rim = radius / cell_ + 0.5;
    const Pixel first = glm::max(Pixel(glm::ceil(middle - rim)), 0);
    const Pixel last = glm::min(Pixel(middle + rim), nodes_ - 1);
    const auto for_each_node = [&](auto visit) {
        for (int row = first.y; row <= last.y; ++row) {
            for (int column = first.x; column <= last.x; ++column) {
                visit(heights_[row * nodes_.x + column],
                      std::clamp(rim - glm::distance(Vec2(column, row), middle), 0.0, 1.0));
            }
        }
    };
    double covered = 0;
    for_each_node([&](double /*node*/, double cover) { covered += cover; });
    for_each_node([&](double& node, double cover) { node += height * cover / covered; });
}

}  // namespace shatterbox
