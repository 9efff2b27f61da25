#include "image/compositing.hpp"

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace shatterbox {
namespace {

/// The colour is multiplied by the alpha, and all four run from 0 to 1.
glm::vec4 weighed(Rgba pixel) {
    constexpr float kLevel = 1.0F / 255;
    return glm::vec4(glm::vec3(pixel.r, pixel.g, pixel.b) * kLevel, 1) *
           (static_cast<float>(pixel.a) * kLevel);
}

Rgba unweighed(glm::vec4 light) {
    const glm::vec4 straight(glm::vec3(light) / std::max(light.a, 1e-9F), light.a);
    const glm::vec<4, std::uint8_t> levels(glm::min(straight * 255.0F + 0.5F, 255.0F));
    return {levels.r, levels.g, levels.b, levels.a};
}

/// The pixels that make one of the result, along one axis.
struct Taps {
    int first = 0;
    std::vector<float> weights{};
};

/// The filter is a tent, as wide as two pixels of whichever image is coarser.
std::vector<Taps> taps_along(int from, int to) {
    const double step = 1.0 * from / to;
    const double reach = std::max(1.0, step);
    std::vector<Taps> all;
    for (int i = 0; i < to; ++i) {
        const double middle = (i + 0.5) * step - 0.5;
        Taps taps{std::max(0, static_cast<int>(std::floor(middle - reach)) + 1)};
        float sum = 0;
        for (int at = taps.first; at < from && at < middle + reach; ++at) {
            sum += taps.weights.emplace_back(1 - std::abs(at - middle) / reach);
        }
        for (float& weight : taps.weights) {
            weight /= sum;
        }
        all.push_back(std::move(taps));
    }
    return all;
}

}  // namespace

Image resampled(const Image& image, Pixel size) {
    if (size == image.size()) {
        return image;
    }
    const std::vector<Taps> columns = taps_along(image.size().x, size.x);
    const std::vector<Taps> rows = taps_along(image.size().y, size.y);
    Image result(size);
    std::vector<glm::vec4> line(image.size().x);
    for (int y = 0; y < size.y; ++y) {
        std::ranges::fill(line, glm::vec4(0));
        for (int row = rows[y].first; const float weight : rows[y].weights) {
            std::ranges::transform(
                image.row(row++), line, line.begin(),
                [weight](Rgba pixel, glm::vec4 sum) { return sum + weighed(pixel) * weight; });
        }
        std::ranges::transform(columns, result.row(y).begin(), [&](const Taps& taps) {
            glm::vec4 sum(0);
            for (int column = taps.first; const float weight : taps.weights) {
                sum += line[column++] * weight;
            }
            return unweighed(sum);
        });
    }
    return result;
}

void lay_over(Image& lower, const Image& upper, Pixel corner) {
    const Pixel first = glm::max(corner, 0);
    const Pixel end = glm::min(corner + upper.size(), lower.size());
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            const Rgba over = upper.row(y - corner.y)[x - corner.x];
            if (Rgba& under = lower.row(y)[x]; over.a == 255) {
                under = over;
            } else if (over.a > 0) {
                const glm::vec4 light = weighed(over);
                under = unweighed(light + weighed(under) * (1 - light.a));
            }
        }
    }
}

}  // namespace shatterbox
