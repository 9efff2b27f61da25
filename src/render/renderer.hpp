#pragma once

#include <filesystem>
#include <optional>

#include "render/background.hpp"
#include "render/bloom.hpp"
#include "render/effects.hpp"
#include "render/piece_painter.hpp"

namespace shatterbox {

/// Draws frames. It needs a current OpenGL 3.3 context.
class Renderer {
public:
    explicit Renderer(Background background = {}, TexturePolicy policy = {})
        : textures_(std::make_unique<SpriteTextures>(policy)), background_(std::move(background)) {}

    /// For pieces, shapes and haze: calls in the last frame, and pictures uploaded so far.
    [[nodiscard]] int draw_calls() const { return draw_calls_; }
    [[nodiscard]] int uploads() const { return textures_->uploads(); }
    /// Whether a large picture is still coarse. Each frame brings more of it.
    [[nodiscard]] bool refining() const { return textures_->refining(); }

    void set_background(const Background& background) { background_.set(background); }
    /// Uses the GLSL files in `folder`. Throws Error, and keeps the last good ones, if one is bad.
    void load_shaders(const std::filesystem::path& folder);

    /// The canvas is good until the next call.
    const Canvas& draw(const Frame& frame, const Effects& effects, View view,
                       const DrawOptions& options);
    /// Without a GPU, a shader takes a tenth of a second to compile, at the moment of its first
    /// use. This has one compiled that a break of the frame's objects would need. It is false once
    /// none is left.
    bool rehearse(const Frame& frame, const View& view, const DrawOptions& options);

private:
    /// What the passes of one frame share.
    struct Passes {
        const Canvas* frame;
        const PiecePainter* pieces;
        std::size_t layers;
        Quality quality;
        double edge_fade;
        bool has_glare;
        bool refracts;

        void bind() const { frame->bind(has_glare); }
    };

    [[nodiscard]] Passes plan_passes(const Canvas& canvas, const PiecePainter& pieces,
                                     std::size_t layers, const DrawOptions& options) const;
    void update_textures(const DrawOptions& options);
    void draw_over_all(const Canvas& canvas, const Viewpoint& viewpoint,
                       const DrawOptions& options);
    void draw_sheet(const Passes& passes);
    void draw_plane(const Passes& passes);
    void keep_behind_glass(const Passes& passes, const Bounds& bounds);
    void bend(const Passes& passes, Tier first, Tier last);
    void lay(const Passes& passes, Tier tier);
    void draw_dust(const Passes& passes, Veil smoke, Veil grit);
    void draw_back_to_front(const Passes& passes);

    std::unique_ptr<SpriteTextures> textures_;  ///< The batches point to it.
    BackgroundCanvas background_;
    Programs programs_;
    SpriteBatch sprites_{*textures_};
    ShardBatch shards_{*textures_};
    CardSheet sheet_;
    EdgeCache edges_;
    Shadows shadows_;
    LampDepths lamp_depths_;
    Bloom bloom_;
    std::optional<Canvas> frame_;
    std::optional<Canvas> behind_glass_;
    std::optional<Canvas> smoke_;
    int draw_calls_ = 0;
};

}  // namespace shatterbox
