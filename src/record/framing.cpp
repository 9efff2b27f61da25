#include "record/framing.hpp"

#include <algorithm>

#include "record/clip_format.hpp"
#include "record/played_scene.hpp"
#include "record/room_limit.hpp"
#include "record/viewfinder.hpp"

namespace shatterbox {
namespace {

Bounds bounds_in_world(const SceneObject& object, const PixelBox& box) {
    Bounds bounds;
    for (const Vec2 corner : box_ring(box.min, box.max)) {
        bounds.include(object.placement()(corner));
    }
    return bounds;
}

/// Around the scene's objects as they start; with none, the arena.
Bounds subject_of(const Take& take, bool with_margins) {
    Bounds bounds;
    const Settings settings = take.settings();
    for (const SceneObject& object : take.scene.objects) {
        bounds.include(with_margins ? bounds_in_world(object, {{0, 0}, object.sprite->size()})
                                    : visible_bounds(object, settings));
    }
    return bounds.empty() ? Bounds{Vec2(0), take.scene.arena} : bounds;
}

View view_of_arena(const Take& take, Vec2 size) {
    const Scene& scene = take.scene;
    View view = View::of_arena(scene.arena, size);
    if (take.of_picture) {
        // The walls are the frame's sides. A floor of ours needs a strip to show in.
        constexpr double kFloorShare = 0.07;
        view.pixels_per_metre = size.x / scene.arena.x;
        view.centre.y -=
            scene.shot.background->kind == Backdrop::Kind::Room ? kFloorShare * scene.arena.y : 0;
    }
    return scene.has_walls && tumbling_share(take.settings()) > 0
               ? view.with_front_floor(scene.arena)
               : view;
}

/// A photo fills its corners, and a logo or a word does not.
bool is_photo(const SceneObject& object, const Settings& settings) {
    const std::shared_ptr<const Sprite> picture = object.picture(settings);
    return std::ranges::all_of(box_ring(Vec2(0), Vec2(picture->size() - 1)), [&](Vec2 corner) {
        return picture->image().row(static_cast<int>(corner.y))[static_cast<int>(corner.x)].a ==
               255;
    });
}

bool shows_photo(const Take& take) {
    return is_photo(take.scene.objects.front(), take.settings());
}

/// The arena is the frame. In a frame of another shape, a photo that filled the old one still fills
/// it, and otherwise the layers are as large as they were against its nearer sides.
View view_of_layers(const Take& take, Vec2 size) {
    const Vec2 arena = take.scene.arena;
    const Vec2 scales = size / arena;
    const Bounds inside = Bounds{Vec2(0), arena}.grown(-0.005 * arena.y);
    if (std::ranges::any_of(take.scene.objects, [&](const SceneObject& object) {
            return hides(object, take.settings(), inside);
        })) {
        return {size, arena / 2.0, std::max(scales.x, scales.y)};
    }
    const Bounds layers = subject_of(take, false);
    const Vec2 reach = 2.0 * glm::max(layers.max - arena / 2.0, arena / 2.0 - layers.min);
    const Vec2 fitting = size / reach * std::max(reach.x / arena.x, reach.y / arena.y);
    return {size, arena / 2.0, std::min({fitting.x, fitting.y, std::max(scales.x, scales.y)})};
}

const SceneObject* first_text(const Scene& scene) {
    const auto found = std::ranges::find_if(
        scene.objects, [](const SceneObject& object) { return object.sprite->is_text(); });
    return found != scene.objects.end() ? &*found : nullptr;
}

View view_of_letters(const SceneObject& text, double share, Vec2 size) {
    const TextMetrics metrics = text.sprite->extraction().text.value_or(TextMetrics{1});
    return {size, text.placement()(metrics.body.centre()),
            share * size.y / (metrics.cap_height * text.metres_per_pixel())};
}

View view_through_pane(const Take& take, Vec2 size) {
    constexpr double kLogoShare = 0.8;  // Of the frame.
    const bool covers = shows_photo(take);
    const Bounds subject = subject_of(take, covers);
    const Vec2 scales = size / subject.size();
    return {size, subject.centre(),
            covers ? std::max(scales.x, scales.y) : kLogoShare * std::min(scales.x, scales.y)};
}

View fitted_view(const Take& take, Vec2 size) {
    const Shot& shot = take.scene.shot;
    const Fit fit = *shot.fit;
    if (take.scene.is_layered) {
        return view_of_layers(take, size);
    }
    if (const SceneObject* text = first_text(take.scene);
        text != nullptr && *shot.text_height > 0) {
        return view_of_letters(*text, *shot.text_height, size);
    }
    if (fit == Fit::Auto && *shot.pane && take.scene.objects.size() == 1 &&
        shot.background->kind != Backdrop::Kind::Room) {
        return view_through_pane(take, size);
    }
    if (fit == Fit::Auto || take.scene.objects.empty()) {
        return view_of_arena(take, size);
    }
    const Bounds subject = subject_of(take, fit != Fit::Contain);
    const Vec2 scales = size / subject.size();
    if (fit != Fit::Native) {
        return {size, subject.centre(),
                fit == Fit::Cover ? std::max(scales.x, scales.y) : std::min(scales.x, scales.y)};
    }
    // Centred, its pixels might lie half way between the frame's.
    const SceneObject& first = take.scene.objects.front();
    View view{size, subject.centre(), 1 / first.metres_per_pixel()};
    const Vec2 corner = view.world_to_screen()(first.placement().origin);
    view.centre += (corner - glm::floor(corner + 0.25)) * Vec2(1, -1) / view.pixels_per_metre;
    return view;
}

/// The least zoom at which a turned view sees nothing of the plane beyond `cover`. A camera that
/// has been pulled back is meant to see more, and so counts as at its usual distance.
double zoom_to_stay_within(const Bounds& cover, View view, Vec2 arena) {
    constexpr int kHalvings = 24;
    const double scale = view.pixels_per_metre;
    view.orbit.dolly = std::min(view.orbit.dolly, 1.0);
    Range zoom{1, 8};
    for (int i = 0; i < kHalvings; ++i) {
        const double middle = (zoom.min + zoom.max) / 2;
        view.pixels_per_metre = scale * middle;
        const std::optional<Bounds> seen = Viewfinder(view, arena).plane_in_view();
        (seen && cover.margin_around(*seen) >= 0 ? zoom.max : zoom.min) = middle;
    }
    return zoom.min;
}

}  // namespace

RunMask visible_pixels(const SceneObject& object, const Settings& settings) {
    const std::shared_ptr<const Sprite> shown = object.picture(settings);
    return shown->pixels_with_alpha(shown->usable_alpha_threshold(8), 256);
}

PixelBox visible_box(const SceneObject& object, const Settings& settings) {
    return box_of(visible_pixels(object, settings));
}

PixelBox framed_box(const SceneObject& object, const Take& take) {
    const PixelBox visible = visible_box(object, take.settings());
    const Bounds frame = Framing(take, frame_size(take.scene)).view().bounds();
    Bounds seen;
    for (const Vec2 corner : box_ring(frame.min, frame.max)) {
        seen.include(object.placement().unapply(corner));
    }
    const auto within = [&](Vec2 point) {
        return Pixel(glm::round(glm::clamp(point, Vec2(visible.min), Vec2(visible.max))));
    };
    const PixelBox box{within(seen.min), within(seen.max)};
    return std::min(box.size().x, box.size().y) > 0 ? box : visible;
}

Bounds visible_bounds(const SceneObject& object, const Settings& settings) {
    return bounds_in_world(object, visible_box(object, settings));
}

bool hides(const SceneObject& object, const Settings& settings, const Bounds& part) {
    return object.angle == 0 && !object.sprite->is_clear() && is_photo(object, settings) &&
           visible_bounds(object, settings).margin_around(part) >= 0;
}

bool has_fixed_letters(const Scene& scene) {
    return *scene.shot.text_height > 0 && !scene.is_layered && first_text(scene) != nullptr;
}

Framing::Framing(const Take& take, Pixel size)
    : fitted_(fitted_view(take, size)),
      follows_cues_(*take.scene.shot.fit == Fit::Auto && !has_fixed_letters(take.scene)),
      zoom_(has_fixed_letters(take.scene) ? 1 : *take.scene.shot.zoom),
      offset_(*take.scene.shot.offset),
      arena_(take.scene.arena),
      has_room_(take.scene.shot.background->kind == Backdrop::Kind::Room),
      camera_(*take.scene.shot.camera),
      fading_{0, *take.scene.shot.life * kTicksPerSecond} {
    if (!camera_.keys.empty()) {
        place_camera(take);
    }
    if (const double share = *take.scene.shot.fade; share > 0) {
        // No wider than the picture's own margin, or its shards would dim as they let go.
        const Bounds box = view().bounds();
        const Bounds subject = subject_of(take, false);
        const Bounds seen = Viewfinder(view_at(*take.scene.shot.hold), arena_)
                                .bounds_seen(Sheet(), box_ring(subject.min, subject.max));
        const double most = share * std::min(box.size().x, box.size().y);
        fading_.edge_width = std::clamp(box.margin_around(seen), most / 8, most);
    }
}

// Limiting the keys, and not only each moment, keeps the whole of a move eased.
void Framing::place_camera(const Take& take) {
    pivot_ = subject_of(take, false).centre();
    if (!has_room_) {
        is_filled_by_photo_ = has_pane(take) && shows_photo(take) &&
                              subject_of(take, true).margin_around(view().bounds()) > -1e-6;
        return;
    }
    const std::vector<Cue>& cues = *take.scene.shot.cues;
    for (CameraMove::Key& key : camera_.keys) {
        const std::optional<Cue> cue =
            cues.empty() ? std::nullopt : std::optional(cue_at(cues, key.seconds));
        key.orbit = key_within_room(view_from(key.orbit, cue), arena_);
        key.orbit.pivot = {};
    }
}

View Framing::view_from(const Orbit& orbit, const std::optional<Cue>& cue) const {
    View moved = view(cue);
    if (!orbit.is_usual()) {
        moved.orbit = orbit;
        moved.orbit.pivot = cue ? moved.centre : pivot_;
    }
    return moved;
}

View Framing::view_at(double seconds, const std::optional<Cue>& cue) const {
    View moved = view_from(camera_.orbit_at(seconds), cue);
    if (has_room_) {
        moved.orbit = eased_within_room(moved, arena_);
    } else if (is_filled_by_photo_ && !moved.orbit.is_usual()) {
        moved.pixels_per_metre *= zoom_to_stay_within(view(cue).bounds(), moved, arena_);
    }
    return moved;
}

View Framing::view(const std::optional<Cue>& cue) const {
    View view =
        cue && follows_cues_ ? View{cue->extent, cue->centre}.resized(fitted_.size) : fitted_;
    view.pixels_per_metre *= zoom_;
    view.centre -= offset_ * Vec2(1, -1) / view.pixels_per_metre;
    return view;
}

void Fading::apply(Frame& frame, const View& view) const {
    constexpr double kClearPixels = 2;
    if (*this == Fading()) {
        return;
    }
    const Bounds box = view.bounds().grown(-kClearPixels / view.pixels_per_metre);
    const Viewfinder finder(view, frame.arena);
    const auto share_left = [&](const Sheet& face, std::span<const Vec2> outline, double margin) {
        if (edge_width == 0) {
            return 1.0;
        }
        const Bounds seen = finder.bounds_seen(face, outline, margin);
        return seen.empty() ? 0 : std::clamp(box.margin_around(seen) / edge_width, 0.0, 1.0);
    };
    for (std::vector<Frame::Piece>* pieces : {&frame.pieces, &frame.dust}) {
        for (Frame::Piece& piece : *pieces) {
            if (!piece.ticks_since_break && pieces == &frame.pieces) {
                continue;
            }
            piece.opacity *= share_left(
                piece.face, box_ring(piece.shape->box.min, piece.shape->box.max), piece.thickness);
            piece.opacity *=
                left_at(frame.time) * left_of_life(piece.ticks_since_break.value_or(0));
        }
    }
    for (Frame::Fragment& fragment : frame.fragments) {
        fragment.patch.opacity *=
            share_left(Sheet::in_plane(fragment.placement),
                       fragment.patch.mesh->corners(fragment.patch.triangle), 0);
    }
}

}  // namespace shatterbox
