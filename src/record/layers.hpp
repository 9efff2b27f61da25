#pragma once

#include <memory>

#include "record/take.hpp"

namespace shatterbox {

// The changes that the studio makes to its layers. The scene is a lone picture or is layered, and
// it turns from one into the other as it gains and loses them. At least one layer always breaks.
// `index` is that of an object, and follows it if it changes places.

/// Around what shows of the layer, in shares of the frame from its top left.
Bounds place_of(const Scene& scene, std::size_t index);
/// It keeps its proportions, and takes the middle and the height of `place`.
Scene with_place(Scene scene, std::size_t index, const Bounds& place);
/// It is made just large enough to fill the frame.
Scene with_frame_filled(Scene scene, std::size_t index);

/// Of a text: the height of a capital letter, as a share of the frame's.
double letter_height_of(const Scene& scene, std::size_t index);
Scene with_letter_height(Scene scene, std::size_t index, double share);

/// The new layer stays whole. A text goes below the others, which make room for it.
Scene with_layer(Scene scene, std::size_t& index, std::shared_ptr<const Sprite> sprite,
                 const Settings& flags = {});
/// There must be another.
Scene without_layer(Scene scene, std::size_t& index);
/// It changes places with the layer at `other`.
Scene with_layer_order(Scene scene, std::size_t& index, std::size_t other);
/// A layer to be revealed goes behind the others.
Scene with_role(Scene scene, std::size_t& index, LayerRole role);
/// A text keeps the height of its letters if that fits the frame, and a picture keeps its place.
Scene with_layer_picture(Scene scene, std::size_t index, std::shared_ptr<const Sprite> sprite);

/// Gives any scene's object another picture, with its strikes at the same shares of that. A text in
/// place of a text keeps the height of its letters, and the side by which it is aligned.
void swap_picture(Scene& scene, std::size_t index, std::shared_ptr<const Sprite> sprite);

/// The greatest height of a text's letters, up to their present one, at which it fits the frame.
double fitting_letter_height(const Scene& scene, std::size_t index);

}  // namespace shatterbox
