#pragma once

#include <cstdint>
#include <map>

#include "render/canvas.hpp"
#include "scene/room.hpp"

namespace shatterbox {

/// In the order of the table in programs.cpp.
enum class Shader : std::uint8_t {
    Sprite,
    Haze,
    ShardFace,
    ShardSide,
    ShardRim,
    ShardCrush,
    ShardBite,
    ShardBend,
    Card,
    CardWithGlare,
    CardBlur,
    CardBend,
    RoomShadow,
    LampDepth,
    Tiles,
    FadingTiles,
    Smear,
    Shrink,
    Halo,
};

/// The kinds of material, each of which has shard shaders of its own.
enum class Finish : std::uint8_t { Glazed, Glass, Matt };

/// The texture units that the shaders' samplers read.
enum TextureUnit : std::uint8_t { kImageUnit, kGlareUnit, kBehindUnit, kGrainUnit, kDepthsUnit };

/// Every shader program of the renderer. A built-in one is compiled when it is first wanted.
class Programs {
public:
    /// Files in `folder` are used in place of the built-in ones. Throws Error if one is bad.
    explicit Programs(std::filesystem::path folder = {});

    // Each of these two also puts the program in use.
    const Program& use(Shader shader, Finish finish = Finish::Glazed, bool glows = false);
    const Program& use_backdrop(const Room& room);

    /// Fills the target that is bound, with the program in use.
    void cover() const;
    /// Fills it with the canvas, through Smear, Shrink or Halo. `step` is a share of the canvas.
    void cover_with(const Canvas& canvas, Shader shader, Vec2 step = {});
    /// Stretches a small canvas over it, leaving out the parts that are empty. It fades out over
    /// `edge_fade` pixels before the target's edge.
    void cover_sparsely(const Canvas& canvas, Pixel target_size, double edge_fade);

private:
    std::filesystem::path folder_;
    std::map<std::tuple<Shader, Finish, bool>, Program> programs_;
    std::map<const Room*, Program> backdrops_;
    GlName no_vertices_ = make_vertex_array();
};

}  // namespace shatterbox
