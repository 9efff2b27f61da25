#pragma once

#include <span>
#include <vector>

#include "frame/frame.hpp"

namespace shatterbox {

/// Objects that follow each other with one picture and one material are drawn together, as a layer.
struct ObjectLayers {
    std::vector<Frame::Object> layers;
    std::vector<std::size_t> of_object;

    explicit ObjectLayers(std::span<const Frame::Object> objects = {}) {
        for (const Frame::Object& object : objects) {
            if (layers.empty() || layers.back().picture != object.picture ||
                layers.back().material != object.material) {
                layers.push_back(object);
            }
            of_object.push_back(layers.size() - 1);
        }
    }
};

}  // namespace shatterbox
