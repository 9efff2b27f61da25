#include "render/bloom.hpp"

namespace shatterbox {
namespace {

constexpr int kTightShrink = 6;
constexpr int kWideShrink = 14;
constexpr double kWideStep = 1.0 / 110;  ///< Of the frame's shorter side.
constexpr double kHaloSteps = 5;

}  // namespace

void Bloom::draw(const Canvas& frame, const Bounds& bounds, double edge_fade, Programs& programs) {
    if (bounds.empty()) {
        return;
    }
    const Vec2 size(frame.size());
    const Canvas& tight = sized(tight_, (frame.size() + kTightShrink - 1) / kTightShrink);
    const Canvas& wide = sized(wide_, (frame.size() + kWideShrink - 1) / kWideShrink);
    const Canvas& smeared = sized(smeared_, wide.size());
    const double step = kWideStep * std::min(size.x, size.y);
    const Bounds reached = bounds.grown(kHaloSteps * step + kWideShrink);
    glDisable(GL_BLEND);
    tight.clear();
    {
        const Scissor scissor(
            pixels_under({reached.min / double{kTightShrink}, reached.max / double{kTightShrink}},
                         tight.size()));
        programs.use(Shader::Shrink).set("blur_step", 1.5 / size);
        frame.bind_glare_as_texture(kImageUnit);
        programs.cover();
    }
    wide.bind();
    programs.cover_with(tight, Shader::Shrink, 0.6 / Vec2(tight.size()));
    smeared.bind();
    programs.cover_with(wide, Shader::Smear, {step / size.x, 0});
    wide.bind();
    programs.cover_with(smeared, Shader::Smear, {0, step / size.y});

    // They are joined while they are small, since each picture that the last pass reads is costly.
    const Canvas& halo = sized(halo_, tight.size());
    halo.bind();
    wide.bind_as_texture(kGlareUnit);
    programs.cover_with(tight, Shader::Halo);

    frame.bind(false);
    const Scissor scissor(pixels_under(reached, size));
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
    programs.cover_sparsely(halo, frame.size(), edge_fade);
}

}  // namespace shatterbox
