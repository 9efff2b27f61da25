#include "recorder.hpp"

#include "fracture/random.hpp"
#include "platform/numbers.hpp"

namespace shatterbox {
namespace {

/// From -1 to 1, with a hill or a hollow at each whole coordinate.
double smooth_noise(Vec2 point, int seed) {
    const Pixel cell(glm::floor(point));
    const Vec2 share = glm::smoothstep(0.0, 1.0, glm::fract(point));
    const auto along_row = [&](int y) {
        const auto height_at = [&](int x) {
            return Random(hash_combine(hash_combine(seed, x), y)).between(-1, 1);
        };
        return std::lerp(height_at(cell.x), height_at(cell.x + 1), share.x);
    };
    return std::lerp(along_row(cell.y), along_row(cell.y + 1), share.y);
}

}  // namespace

Cost Recorder::record(const std::string& picture, const std::string& out, Arguments options) const {
    options.insert(options.begin(),
                   {SHATTERBOX_PROGRAM, "record", picture, "--force", "--out", file(out)});
    return run_program(options);
}

Cost Recorder::ffmpeg(const std::string& words) const {
    Arguments command{"ffmpeg", "-nostdin", "-loglevel", "error", "-y"};
    for (const std::string_view word : split(words, ' ')) {
        command.push_back(word.starts_with('@') ? file(std::string(word.substr(1)))
                                                : std::string(word));
    }
    return run_program(command);
}

Image photo_like(Pixel size, int seed) {
    Image image(size);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            double level = 0.5;
            for (int octave = 0; octave < 8; ++octave) {
                level += 0.2 * std::pow(0.7, octave) *
                         smooth_noise(Vec2(x, y) * (std::pow(2, octave) / 256), seed + octave);
            }
            const double warmth = 0.2 * smooth_noise(Vec2(x, y) / 300.0, seed + 8);
            image.row(y)[x] = {channel_level(level + warmth), channel_level(level),
                               channel_level(level - warmth), 255};
        }
    }
    return image;
}

Comparison in_seconds(const std::string& work, double ours_ms, const std::string& peer,
                      double theirs_ms, double limit) {
    return {work, ours_ms / 1000, peer, theirs_ms / 1000, Target::TimesCostAtMost, limit, "s"};
}

}  // namespace shatterbox
