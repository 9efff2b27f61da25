#pragma once

#include <cstddef>
#include <numeric>
#include <span>
#include <vector>

namespace shatterbox {

/// Items grouped by a small whole key, in two flat arrays. Each group keeps the items' order.
template <class Item>
class Buckets {
public:
    Buckets() = default;

    /// for_each_item(add) must call add(key, item) for every item. It is called twice.
    template <class ForEachItem>
    Buckets(std::size_t key_count, ForEachItem for_each_item) : starts_(key_count + 2) {
        for_each_item([this](int key, const Item&) { ++starts_[key + 2]; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        items_.resize(starts_.back());
        for_each_item([this](int key, const Item& item) { items_[starts_[key + 1]++] = item; });
    }

    std::span<const Item> operator[](int key) const {
        return std::span(items_).subspan(starts_[key], starts_[key + 1] - starts_[key]);
    }

private:
    std::vector<int> starts_;
    std::vector<Item> items_;
};

}  // namespace shatterbox
