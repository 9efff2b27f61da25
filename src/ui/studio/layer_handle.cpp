#include "ui/studio/layer_handle.hpp"

#include "record/layers.hpp"
#include "ui/widgets/control_map.hpp"
#include "ui/widgets/drawing.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {
namespace {

constexpr float kCornerEms = 0.7F;
constexpr float kSnapEms = 0.4F;
constexpr float kClearEms = 0.3F;  ///< Between a layer and its outline.

Vec2 share_at_mouse(const FramePointer& pointer) {
    return (pointer.mouse - pointer.box.min) / pointer.box.size();
}

Bounds in_window(const Bounds& place, const FramePointer& pointer) {
    return Bounds{pointer.box.min + place.min * pointer.box.size(),
                  pointer.box.min + place.max * pointer.box.size()}
        .grown(em(kClearEms));
}

/// A corner that is beyond the frame has its handle at the frame's edge.
Vec2 handle_of(Vec2 corner, const Bounds& place, const FramePointer& pointer) {
    const Vec2 outward = glm::sign(corner - place.centre()) * double{em(kClearEms)};
    const double inset = em(0.3F);
    return glm::clamp(pointer.box.min + corner * pointer.box.size() + outward,
                      pointer.box.min + inset,
                      glm::max(pointer.box.max - inset, pointer.box.min + inset));
}

/// Its middle is drawn to the frame's, where a line then shows.
Bounds moved(const Bounds& place, Vec2 shift, const FramePointer& pointer) {
    for (const int axis : {0, 1}) {
        const double off = place.centre()[axis] + shift[axis] - 0.5;
        if (std::abs(off) * pointer.box.size()[axis] < em(kSnapEms)) {
            shift[axis] -= off;
            Bounds line = pointer.box;
            line.min[axis] = line.max[axis] = pointer.box.centre()[axis];
            draw_line({line.min, line.max}, false, Affine(), with_alpha(kAccent, 150), 1);
        }
    }
    return {place.min + shift, place.max + shift};
}

void draw_outline(const Bounds& place, const FramePointer& pointer, Rgba colour) {
    const Bounds box = in_window(place, pointer);
    Polyline line = box_ring(box.min, box.max);
    line.push_back(box.min);
    draw_marked_lines({line}, Affine(), colour);
}

}  // namespace

std::optional<std::size_t> layer_under(const Director& director, const FramePointer& pointer,
                                       std::optional<LayerRole> role) {
    const std::vector<SceneObject>& layers = director.scene().objects;
    for (std::size_t index = layers.size(); index-- > 0;) {
        const Bounds box = in_window(place_of(director.scene(), index), pointer);
        if (layers[index].role == role.value_or(layers[index].role) &&
            box.margin_around({pointer.mouse, pointer.mouse}) >= 0) {
            return index;
        }
    }
    return std::nullopt;
}

void LayerHandle::take_hold(Director& director, const FramePointer& pointer) {
    const Bounds place = place_of(director.scene(), director.layer());
    for (const Vec2 corner : box_ring(place.min, place.max)) {
        if (glm::distance(handle_of(corner, place, pointer), pointer.mouse) < em(kCornerEms)) {
            Vec2 fixed = 2.0 * place.centre() - corner;
            for (const int axis : {0, 1}) {  // A layer in the frame's middle stays there.
                if (std::abs(place.centre()[axis] - 0.5) * pointer.box.size()[axis] <
                    em(kSnapEms)) {
                    fixed[axis] = place.centre()[axis];
                }
            }
            grip_ = Grip{place, share_at_mouse(pointer), fixed};
            return;
        }
    }
    if (const std::optional<std::size_t> layer = layer_under(director, pointer)) {
        director.select_layer(*layer);
        grip_ = Grip{place_of(director.scene(), *layer), share_at_mouse(pointer)};
    }
}

void LayerHandle::use(Director& director, const FramePointer& pointer) {
    constexpr double kLeastHeight = 0.01;
    if (!pointer.is_held) {
        grip_.reset();
    } else if (pointer.is_click) {
        take_hold(director, pointer);
    }
    if (grip_ && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
        const Vec2 mouse = share_at_mouse(pointer);
        Bounds place = grip_->place;
        if (const std::optional<Vec2> fixed = grip_->fixed_corner) {
            const Vec2 arm = (grip_->mouse - *fixed) * pointer.box.size();
            const double scale = std::max(kLeastHeight / place.size().y,
                                          glm::dot((mouse - *fixed) * pointer.box.size(), arm) /
                                              std::max(1.0, length_squared(arm)));
            place = {*fixed + (place.min - *fixed) * scale, *fixed + (place.max - *fixed) * scale};
        } else {
            place = moved(place, mouse - grip_->mouse, pointer);
        }
        const Bounds now = place_of(director.scene(), director.layer());
        if (glm::length((place.min - now.min) * pointer.box.size()) +
                glm::length((place.max - now.max) * pointer.box.size()) >
            0.5) {
            director.revise(with_place(director.scene(), director.layer(), place));
        }
    }
    if (const std::optional<std::size_t> other = layer_under(director, pointer);
        other && *other != director.layer() && pointer.is_over && !grip_) {
        draw_outline(place_of(director.scene(), *other), pointer, kText);
    }
    const Bounds place = place_of(director.scene(), director.layer());
    draw_outline(place, pointer, kAccent);
    for (const Vec2 corner : box_ring(place.min, place.max)) {
        draw_handle(handle_of(corner, place, pointer));
    }
    name_area("Layer", in_window(place, pointer));
}

}  // namespace shatterbox
