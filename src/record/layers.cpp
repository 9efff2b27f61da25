#include "record/layers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "record/clip_format.hpp"
#include "record/framing.hpp"
#include "record/picture_clip.hpp"
#include "scene/shot_options.hpp"

namespace shatterbox {
namespace {

// Shares of the frame.
constexpr double kTextMargin = 0.04;
constexpr double kTaglineHeight = 0.05;  ///< Of its shorter side, for a capital letter.
constexpr double kGroupHeight = 0.8;
constexpr double kNewPictureSize = 0.35;

constexpr Range kLayerHeight{1e-3, 900};  ///< Metres.

View view_of(const Scene& scene, const Settings& flags = {}) {
    return Framing({scene, flags}, frame_size(scene)).view();
}

/// Puts `changed` in place of an object, and keeps its strikes at the same shares of its picture.
void redefine(Scene& scene, std::size_t index, SceneObject changed) {
    SceneObject& object = scene.objects[index];
    changed.height = std::clamp(changed.height, kLayerHeight.min, kLayerHeight.max);
    changed.centre = within_limits(changed.centre);
    const Vec2 stretch = Vec2(changed.sprite->size()) / Vec2(object.sprite->size());
    for (TimedAction& timed : scene.actions) {
        const std::optional<std::string> target = target_of(timed.action);
        if (Vec2* point = point_of(timed.action);
            point != nullptr && (target ? target == object.name : scene.objects.size() == 1)) {
            *point = changed.placement()(object.placement().unapply(*point) * stretch);
        }
    }
    object = std::move(changed);
}

/// Scales the object about the point `from` of the world, and moves that point to `to`.
void carry(Scene& scene, std::size_t index, Vec2 from, Vec2 to, double scale = 1) {
    SceneObject moved = scene.objects[index];
    moved.centre = to + (moved.centre - from) * scale;
    moved.height *= scale;
    redefine(scene, index, std::move(moved));
}

/// The scene as it is now framed, with that frame for its arena.
Scene as_layers(Scene scene, const Settings& flags = {}) {
    constexpr Range kArenaHeight{2, 50};  // Metres.
    const Bounds frame = view_of(scene, flags).bounds();
    const double scale =
        std::clamp(frame.size().y, kArenaHeight.min, kArenaHeight.max) / frame.size().y;
    Shot& shot = scene.shot;
    if (!scene.is_layered) {
        // These would otherwise follow whichever layer is at the back.
        if (shot.size->percent > 0 || scene.objects.front().sprite->plays()) {
            shot.size = FrameSize{frame_size(scene)};
        }
        if (scene.objects.front().sprite->plays()) {
            shot_option("fps").parse(shot, fmt::format("{:.5g}", frame_rate(scene)));
        }
        for (TimedAction& timed : scene.actions) {
            aim_at(timed.action, scene.objects.front().name);
        }
    }
    for (std::size_t index = 0; index < scene.objects.size(); ++index) {
        carry(scene, index, frame.min, Vec2(0), scale);
    }
    scene.arena = frame.size() * scale;
    scene.is_layered = true;
    shot.fit.reset();
    shot.zoom = Shot().zoom;
    shot.offset.reset();
    shot.text_height.reset();
    return scene;
}

/// The point of a text's picture that stays put when its words change.
Vec2 anchor_of(const Sprite& text) {
    const Bounds body = text.extraction().text.value_or(TextMetrics()).body;
    const double share = static_cast<int>(text.extraction().options.alignment) / 2.0;
    return {std::lerp(body.min.x, body.max.x, share), body.centre().y};
}

double cap_pixels(const Sprite& text) {
    return text.extraction().text.value_or(TextMetrics{1}).cap_height;
}

void fit_letters(Scene& scene, std::size_t index) {
    scene = with_letter_height(scene, index, fitting_letter_height(scene, index));
}

/// Gives its index. It goes behind the others unless they fill the frame, so that shards fly over
/// it.
std::size_t add_text(Scene& scene, SceneObject text, const Settings& settings) {
    const Vec2 frame = scene.arena;
    const double cap = kTaglineHeight * std::min(frame.x, frame.y);
    text.height = text.sprite->size().y * cap / cap_pixels(*text.sprite);
    Bounds others;
    for (const SceneObject& object : scene.objects) {
        others.include(visible_bounds(object, settings));
    }
    const bool is_full =
        others.min.y < kTextMargin * frame.y && others.size().y > kGroupHeight * frame.y;
    const double below = 1.2 * cap + text.height;
    if (is_full) {
        text.centre = {frame.x / 2, 0.12 * frame.y + text.height / 2};
    } else {
        const double scale =
            std::clamp((kGroupHeight * frame.y - below) / others.size().y, 0.2, 1.0);
        const double top = (frame.y + scale * others.size().y + below) / 2;
        for (std::size_t index = 0; index < scene.objects.size(); ++index) {
            carry(scene, index, {others.centre().x, others.max.y}, {others.centre().x, top}, scale);
        }
        text.centre = {others.centre().x, top - scale * others.size().y - below + text.height / 2};
    }
    const std::size_t index = is_full ? scene.objects.size() : 0;
    scene.objects.insert(scene.objects.begin() + static_cast<std::ptrdiff_t>(index),
                         std::move(text));
    fit_letters(scene, index);
    return index;
}

/// Each layer that breaks gets a strike, which comes with the last, and the others lose theirs.
void follow_roles(Scene& scene) {
    const int tick = scene.actions.empty() ? 0 : scene.actions.back().tick;
    std::erase_if(scene.actions, [&](const TimedAction& timed) {
        return std::ranges::none_of(scene.objects, [&](const SceneObject& object) {
            return object.role == LayerRole::Breaks && target_of(timed.action) == object.name;
        });
    });
    for (const SceneObject& object : scene.objects) {
        if (object.role == LayerRole::Breaks &&
            std::ranges::none_of(scene.actions, [&](const TimedAction& timed) {
                return target_of(timed.action) == object.name;
            })) {
            scene.actions.push_back({tick, break_of(object, scene.shot)});
        }
    }
}

/// If none is left that breaks, the front one of the others does.
void keep_one_breaking(Scene& scene, std::optional<std::size_t> spared = std::nullopt) {
    if (std::ranges::count(scene.objects, LayerRole::Breaks, &SceneObject::role) == 0) {
        const std::size_t last = scene.objects.size() - 1;
        scene.objects[spared == last && last > 0 ? last - 1 : last].role = LayerRole::Breaks;
    }
    follow_roles(scene);
}

}  // namespace

Bounds place_of(const Scene& scene, std::size_t index) {
    const View view = view_of(scene);
    const Bounds box = visible_bounds(scene.objects[index], scene.settings.over({}));
    return {view.world_to_screen()({box.min.x, box.max.y}) / view.size,
            view.world_to_screen()({box.max.x, box.min.y}) / view.size};
}

Scene with_place(Scene scene, std::size_t index, const Bounds& place) {
    const double scale = place.size().y / place_of(scene, index).size().y;
    if (scene.is_layered) {
        scene = as_layers(std::move(scene));
        const Vec2 to = Vec2(place.centre().x, 1 - place.centre().y) * scene.arena;
        carry(scene, index, visible_bounds(scene.objects[index], scene.settings.over({})).centre(),
              to, scale);
        return scene;
    }
    Shot& shot = scene.shot;
    const auto scaled = [scale](double value, std::string_view key) {
        return std::clamp(std::round(1e4 * value * scale) / 1e4, 0.01, shot_option(key).spec.max);
    };
    if (has_fixed_letters(scene)) {
        shot.text_height = scaled(*shot.text_height, "text_height");
        stage_picture(scene);
    } else {
        shot.zoom = scaled(*shot.zoom, "zoom");
    }
    const Vec2 shift = (place.centre() - place_of(scene, index).centre()) * Vec2(frame_size(scene));
    shot.offset = glm::round((*shot.offset + shift) * 10.0) / 10.0 + 0.0;
    return scene;
}

Scene with_frame_filled(Scene scene, std::size_t index) {
    const Vec2 size = place_of(scene, index).size();
    const Vec2 half = size / (2 * std::min(size.x, size.y));
    return with_place(std::move(scene), index, {0.5 - half, 0.5 + half});
}

double letter_height_of(const Scene& scene, std::size_t index) {
    const SceneObject& text = scene.objects[index];
    return cap_pixels(*text.sprite) * text.metres_per_pixel() / view_of(scene).bounds().size().y;
}

Scene with_letter_height(Scene scene, std::size_t index, double share) {
    if (!scene.is_layered) {
        scene.shot.text_height = share;
        stage_picture(scene);
        return scene;
    }
    scene = as_layers(std::move(scene));
    const SceneObject& text = scene.objects[index];
    const Vec2 anchor = text.placement()(anchor_of(*text.sprite));
    carry(scene, index, anchor, anchor, share / letter_height_of(scene, index));
    return scene;
}

double fitting_letter_height(const Scene& scene, std::size_t index) {
    const SceneObject& text = scene.objects[index];
    const Bounds frame = view_of(scene).bounds();
    const Vec2 margin = kTextMargin * frame.size();
    const Vec2 anchor = text.placement()(anchor_of(*text.sprite));
    const Bounds box = visible_bounds(text, scene.settings.over({}));
    double scale = 1;
    for (const int axis : {0, 1}) {
        for (const auto& [room, reach] :
             {std::pair(anchor - frame.min - margin, anchor - box.min),
              std::pair(frame.max - margin - anchor, box.max - anchor)}) {
            // What the user has put at the very edge is meant to be cut off.
            scale = room[axis] > 0 && reach[axis] > 0 ? std::min(scale, room[axis] / reach[axis])
                                                      : scale;
        }
    }
    return scale * letter_height_of(scene, index);
}

Scene with_layer(Scene scene, std::size_t& index, std::shared_ptr<const Sprite> sprite,
                 const Settings& flags) {
    scene = as_layers(std::move(scene), flags);
    SceneObject layer;
    layer.name = scene.name_for(*sprite);
    layer.sprite = std::move(sprite);
    layer.pinned = true;
    layer.role = LayerRole::Whole;
    if (layer.sprite->is_text()) {
        index = add_text(scene, std::move(layer), flags.over(scene.settings.over({})));
        return scene;
    }
    layer.centre = scene.arena / 2.0;
    layer.height = height_to_fit(*layer.sprite, kNewPictureSize * scene.arena);
    index = scene.objects.size();
    scene.objects.push_back(std::move(layer));
    return scene;
}

Scene without_layer(Scene scene, std::size_t& index) {
    constexpr double kNearMiddle = 0.03;  // Of the frame.
    scene = as_layers(std::move(scene));
    const Bounds gone = place_of(scene, index);
    const bool was_text = scene.objects[index].sprite->is_text();
    scene.objects.erase(scene.objects.begin() + static_cast<std::ptrdiff_t>(index));
    index = std::min(index, scene.objects.size() - 1);
    keep_one_breaking(scene);
    if (scene.objects.size() > 1) {
        return scene;
    }
    Bounds place = place_of(scene, 0);
    Bounds both = place;
    both.include(gone);
    // What made room for a tagline goes back to the middle.
    if (was_text && std::abs(both.centre().y - 0.5) < kNearMiddle) {
        const Vec2 shift(0, 0.5 - place.centre().y);
        place = {place.min + shift, place.max + shift};
    }
    scene.is_layered = false;
    scene.shot.fit = Fit::Contain;
    stage_picture(scene);
    return with_place(std::move(scene), 0, place);
}

Scene with_layer_order(Scene scene, std::size_t& index, std::size_t other) {
    std::swap(scene.objects[index], scene.objects[other]);
    index = other;
    return scene;
}

Scene with_role(Scene scene, std::size_t& index, LayerRole role) {
    scene.objects[index].role = role;
    keep_one_breaking(scene, index);
    while (role == LayerRole::Revealed && index > 0 &&
           scene.objects[index - 1].role != LayerRole::Revealed &&
           std::ranges::count(std::span(scene.objects).first(index), LayerRole::Breaks,
                              &SceneObject::role) > 0) {
        scene = with_layer_order(std::move(scene), index, index - 1);
    }
    return scene;
}

void swap_picture(Scene& scene, std::size_t index, std::shared_ptr<const Sprite> sprite) {
    const SceneObject old = scene.objects[index];
    SceneObject changed = old;
    changed.sprite = std::move(sprite);
    if (old.sprite->is_text() && changed.sprite->is_text()) {
        changed.height = changed.sprite->size().y * old.metres_per_pixel() *
                         cap_pixels(*old.sprite) / cap_pixels(*changed.sprite);
        // With another alignment, the block of lines stays where it is.
        const bool is_realigned = old.sprite->extraction().options.alignment !=
                                  changed.sprite->extraction().options.alignment;
        changed.centre += is_realigned ? Vec2(0)
                                       : old.placement()(anchor_of(*old.sprite)) -
                                             changed.placement()(anchor_of(*changed.sprite));
    } else {
        const double side = std::sqrt(old.size().x * old.size().y);
        changed.height = height_to_fit(*changed.sprite, glm::max(old.size(), side));
    }
    redefine(scene, index, std::move(changed));
}

Scene with_layer_picture(Scene scene, std::size_t index, std::shared_ptr<const Sprite> sprite) {
    swap_picture(scene, index, std::move(sprite));
    if (scene.objects[index].sprite->is_text()) {
        fit_letters(scene, index);
    }
    return scene;
}

}  // namespace shatterbox
