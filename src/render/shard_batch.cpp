#include "render/shard_batch.hpp"

#include <algorithm>
#include <bit>

#include "render/grain.hpp"
#include "render/shard_clipping.hpp"

namespace shatterbox {
namespace {

constexpr double kLampFalloff = 0.9;  ///< Over the width of the view.
constexpr std::array kPartShaders{Shader::ShardSide,  Shader::ShardBend, Shader::ShardFace,
                                  Shader::ShardCrush, Shader::ShardRim,  Shader::ShardBite};

Finish finish_of(const Frame::Object& object, Part part) {
    constexpr double kLeastGlaze = 0.3;
    if (is_glass(object)) {
        return Finish::Glass;
    }
    return object.material->gloss < kLeastGlaze && part != Part::Crush ? Finish::Matt
                                                                       : Finish::Glazed;
}

bool goes_under(Destination destination, Part part) {
    return destination == Destination::Sheet && part == Part::Side;
}

/// The shaders take a level's square for its light.
Vec3 linear_of(Rgba colour) {
    const Vec3 levels = Vec3(colour.r, colour.g, colour.b) / 255.0;
    return levels * levels;
}

}  // namespace

void ShardBatch::begin(const ObjectLayers& layers) {
    layers_ = layers;
    for (std::vector<Parts>& destination : parts_) {
        destination.resize(layers.layers.size());
        for (Parts& parts : destination) {
            std::ranges::for_each(parts, &Triangles<ShardVertex>::clear);
        }
    }
}

Triangles<ShardVertex>& ShardBatch::triangles(Destination destination, int object, Part part) {
    return parts_[static_cast<std::size_t>(destination)][layers_.of_object[object]]
                 [static_cast<std::size_t>(part)];
}

void ShardBatch::paint_within(const PixelBox& box, int object, const std::function<void()>& paint) {
    Parts& parts = parts_[static_cast<std::size_t>(Destination::Sheet)][layers_.of_object[object]];
    std::array<std::size_t, std::tuple_size_v<Parts>> firsts{};
    std::ranges::transform(parts, firsts.begin(),
                           [](const auto& part) { return part.indices.size(); });
    paint();
    for (std::size_t part = 0; part < parts.size(); ++part) {
        // The outermost texels stay clear.
        clip_to(Bounds{Vec2(box.min), Vec2(box.max)}.grown(-1), parts[part], firsts[part]);
    }
}

bool ShardBatch::is_empty() const {
    return std::ranges::all_of(parts_, [](const std::vector<Parts>& destination) {
        return std::ranges::all_of(destination, [](const Parts& parts) {
            return std::ranges::all_of(parts, &Triangles<ShardVertex>::empty);
        });
    });
}

Bounds ShardBatch::bent_bounds(std::size_t layer) const {
    Bounds bounds;
    for (const ShardVertex& vertex : parts_[static_cast<std::size_t>(Destination::Plane)][layer]
                                           [static_cast<std::size_t>(Part::Bend)]
                                               .vertices) {
        bounds.include(Vec2(vertex.position + glm::vec2(vertex.strip)));
    }
    return bounds;
}

void ShardBatch::light(const Frame& frame, const Viewpoint& viewpoint, const DrawOptions& options,
                       const LampDepths* depths) {
    eye_ = viewpoint.eye();
    lamp_ = viewpoint.toward_lamp();
    lamp_colour_ = frame.room->lamp_colour;
    const Vec2 seen = viewpoint.view().bounds().size();
    falloff_ = lamp_ * (kLampFalloff / std::max(seen.x, seen.y));
    subject_ = {viewpoint.view().centre, 0};
    chip_size_ = viewpoint.chip_size();
    blurs_ = viewpoint.blurs();
    options_ = options;
    depths_ = depths;
    if (!grain_) {
        grain_ = make_grain_texture();
    }
}

void ShardBatch::set_light(const Program& program) const {
    program.set("eye", eye_);
    program.set("eye_distance", glm::distance(eye_, subject_));
    program.set("lamp", lamp_);
    program.set("lamp_across", glm::normalize(glm::cross(Vec3(1e-6, 1, 0), lamp_)));
    program.set("lamp_falloff", falloff_, 1 - glm::dot(falloff_, subject_));
    program.set("lamp_colour", lamp_colour_);
    program.set("glow_colour", linear_of(options_.optics.glow.value_or(Rgba())));
    program.set("crack_width", options_.optics.crack_width);
    program.set("chip_size", chip_size_);
    program.set("hard_pixels", options_.hard_pixels);
    program.set("smooth_edges", options_.look.smooth_edges);
    bind_texture(grain_ ? grain_->get() : 0, kGrainUnit);
    if (depths_ != nullptr) {
        depths_->apply(program);
    } else {
        bind_texture(0, kDepthsUnit);
        program.set("to_lamp_z", Vec3(0), 0);
    }
}

// Without a GPU, a second target costs a tenth more. On the sheet it also serves the blur, and
// holds the shape of glass.
bool ShardBatch::keeps_glare(Destination destination, const Frame::Object& object) const {
    return options_.blooms() || (destination == Destination::Sheet && (blurs_ || is_glass(object)));
}

void ShardBatch::draw(Programs& programs, Destination destination, std::size_t layer, Part part,
                      const Canvas& target) {
    const Triangles<ShardVertex>& drawn =
        parts_[static_cast<std::size_t>(destination)][layer][static_cast<std::size_t>(part)];
    if (drawn.empty()) {
        return;
    }
    const Frame::Object& object = layers_.layers[layer];
    const Bulk& bulk = object.material->bulk;
    target.bind(keeps_glare(destination, object));
    const Program& program =
        programs.use(kPartShaders[static_cast<std::size_t>(part)], finish_of(object, part),
                     options_.optics.glow && (part == Part::Side || part == Part::Rim));
    set_light(program);
    program.set("view_size", Vec2(target.size()));
    program.set("image_size", Vec2(object.picture->size()));
    program.set("pixel_art", object.picture->is_pixel_art());
    program.set("gloss", object.material->gloss);
    program.set("ruggedness", ruggedness_of(object));
    program.set("fibrous", bulk.debris == Debris::Splinters ? 1.0 : 0.0);
    program.set("one_level", options_.quality == Quality::Fast || part == Part::Side);
    program.set("inside_colour", linear_of(bulk.side), bulk.side.a / 255.0);
    bind_texture(textures_->texture_of(object.picture), kImageUnit);
    blend_over();
    if (part == Part::Bite) {
        glBlendFunc(GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
    } else if (goes_under(destination, part)) {
        glBlendFunc(GL_ONE_MINUS_DST_ALPHA, GL_ONE);
    }
    stream_.draw(drawn);
}

// Mesa compiles a shader anew for each way of blending, for a second target, and for a picture
// whose sides are powers of two.
bool ShardBatch::rehearse(Programs& programs, const Frame::Object& object, const Canvas& scrap) {
    const auto is_round = [](int side) { return std::has_single_bit(static_cast<unsigned>(side)); };
    for (const Part part : {Part::Face, Part::Rim, Part::Crush, Part::Side}) {
        for (const Destination destination : {Destination::Plane, Destination::Sheet}) {
            const std::array state{goes_under(destination, part), keeps_glare(destination, object),
                                   is_round(object.picture->size().x),
                                   is_round(object.picture->size().y)};
            if (!rehearsed_.emplace(finish_of(object, part), part, state).second) {
                continue;
            }
            begin(ObjectLayers({&object, 1}));
            Triangles<ShardVertex>& drawn = triangles(destination, 0, part);
            for (const Vec2 corner : box_ring(Vec2(0), Vec2(scrap.size()))) {
                drawn.vertices.push_back({.position = corner});
            }
            drawn.close(4);
            draw(programs, destination, 0, part, scrap);
            return true;
        }
    }
    return false;
}

}  // namespace shatterbox
