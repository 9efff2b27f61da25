#pragma once

#include <map>

#include "render/canvas.hpp"
#include "scene/room.hpp"

namespace shatterbox {

/// Every shader program of the renderer.
class Programs {
public:
    /// Files in `folder` are used in place of the built-in ones. Throws Error if one is bad.
    explicit Programs(std::filesystem::path folder = {});

    /// In use. A built-in one is compiled when it is first wanted.
    const Program& backdrop(const Room& room);

    /// Fills the target that is bound, with the program in use.
    void cover() const;
    /// Stretches the canvas over the target that is bound. With a step, it is blurred that way.
    void cover_with(const Canvas& canvas, Vec2 blur_step = {}) const;
    /// Averages the samples of a canvas of the target's size, with `under` stretched beneath it
    /// unless that is null.
    void cover_with_samples(const Canvas& canvas, const Canvas* under) const;

    Program sprite;
    Program glass;
    Program shadow;

private:
    std::filesystem::path folder_;
    Program stretch_;
    Program blur_;
    Program resolve_;
    std::map<const Room*, Program> backdrops_;
    GlName no_vertices_ = make_vertex_array();
};

}  // namespace shatterbox
