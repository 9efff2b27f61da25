#include "play/stress_map.hpp"

#include <glm/vec4.hpp>

#include <algorithm>
#include <array>
#include <vector>

namespace shatterbox {
namespace {

struct ColourStop {
    double share = 0;
    Rgba colour;
};

/// Even no stress has a strong tint, or the picture's own colours would be taken for stress.
constexpr auto kColourStops = std::to_array<ColourStop>({{0, {25, 50, 170, 165}},
                                                         {0.2, {0, 185, 245, 175}},
                                                         {0.35, {40, 220, 90, 180}},
                                                         {0.5, {255, 235, 30, 190}},
                                                         {0.7, {255, 135, 10, 200}},
                                                         {0.88, {245, 20, 30, 210}},
                                                         {0.95, {245, 20, 30, 215}},
                                                         {1, {255, 50, 220, 225}}});

constexpr int kTexelsInSquare = 5;   ///< Each way.
constexpr int kSquaresOfMargin = 2;  ///< The spline reads this far from a square.
constexpr float kNoCell = -1;
/// Anything higher looks the same, and would only swell the patch around it.
constexpr float kHighestShown = 1.2F;

/// One value for each square of a grid, with a margin around them.
class SquareValues {
public:
    explicit SquareValues(const StressField& field) {
        for (const Cell& cell : field.grid->cells()) {
            size_ = glm::max(size_, cell.square + 1 + 2 * kSquaresOfMargin);
        }
        values_.assign(static_cast<std::size_t>(size_.x) * size_.y, kNoCell);
        for (int i = 0; i < field.grid->count(); ++i) {
            float& value = values_[index_of(field.grid->cells()[i].square + kSquaresOfMargin)];
            value = std::max(value, std::min(kHighestShown, field.cells[i].worst()));
        }
    }

    [[nodiscard]] Pixel size() const { return size_; }
    [[nodiscard]] float at(Pixel square) const {
        return values_[index_of(glm::clamp(square, Pixel(0), size_ - 1))];
    }

    /// Gives each empty square beside a full one the mean of its full neighbours.
    void spread() {
        std::vector<float> next = values_;
        for (int i = 0; i < std::ssize(next); ++i) {
            float sum = 0;
            float count = 0;
            for (int near = 0; near < 9 && values_[i] == kNoCell; ++near) {
                const float value = at({i % size_.x + near % 3 - 1, i / size_.x + near / 3 - 1});
                sum += std::max(0.0F, value);
                count += value == kNoCell ? 0.0F : 1.0F;
            }
            next[i] = count > 0 ? sum / count : next[i];
        }
        values_ = std::move(next);
    }

private:
    [[nodiscard]] std::size_t index_of(Pixel square) const {
        return static_cast<std::size_t>(square.y) * size_.x + square.x;
    }

    Pixel size_{};
    std::vector<float> values_;
};

/// Catmull-Rom's weights of four values in a row, at `t` of the way from the second to the third.
glm::vec4 spline_weights(float t) {
    return 0.5F * glm::vec4(t * (t * (2 - t) - 1), t * t * (3 * t - 5) + 2,
                            t * (t * (4 - 3 * t) + 1), t * t * (t - 1));
}

/// Paints the texels from the middle of the square to that of the next one down and to the right.
void paint_between(const SquareValues& values, Pixel square, std::span<const Rgba> colours,
                   Image& image) {
    std::array<glm::vec4, 4> rows{};
    for (int i = 0; i < 16; ++i) {
        rows[i / 4][i % 4] = std::max(0.0F, values.at(square + Pixel(i % 4, i / 4) - 1));
    }
    for (int y = 0; y < kTexelsInSquare; ++y) {
        const glm::vec4 down = spline_weights(static_cast<float>(y) / kTexelsInSquare);
        const glm::vec4 row =
            rows[0] * down[0] + rows[1] * down[1] + rows[2] * down[2] + rows[3] * down[3];
        for (int x = 0; x < kTexelsInSquare; ++x) {
            const float share =
                glm::dot(row, spline_weights(static_cast<float>(x) / kTexelsInSquare));
            const auto step = static_cast<std::size_t>(std::clamp(share, 0.0F, 1.0F) *
                                                       static_cast<float>(colours.size() - 1));
            image.row(square.y * kTexelsInSquare + y)[square.x * kTexelsInSquare + x] =
                colours[step];
        }
    }
}

}  // namespace

Rgba stress_colour(double share) {
    const auto* const above =
        std::find_if(kColourStops.data() + 1, &kColourStops.back(),
                     [&](const ColourStop& stop) { return stop.share >= share; });
    const ColourStop& below = *(above - 1);
    const double way = std::clamp((share - below.share) / (above->share - below.share), 0.0, 1.0);
    const auto mixed = [&](std::uint8_t Rgba::* channel) {
        return channel_level(std::lerp(below.colour.*channel, above->colour.*channel, way) / 255);
    };
    return {mixed(&Rgba::r), mixed(&Rgba::g), mixed(&Rgba::b), mixed(&Rgba::a)};
}

StressMap stress_map_of(const StressField& field) {
    std::array<Rgba, 101> colours{};
    for (std::size_t percent = 0; percent < colours.size(); ++percent) {
        colours[percent] = stress_colour(static_cast<double>(percent) / 100);
    }
    SquareValues values(field);
    for (int i = 0; i < kSquaresOfMargin; ++i) {
        values.spread();
    }
    Image image(values.size() * kTexelsInSquare);
    for (int y = 0; y < values.size().y; ++y) {
        for (int x = 0; x < values.size().x; ++x) {
            if (values.at({x, y}) != kNoCell) {
                paint_between(values, {x, y}, colours, image);
            }
        }
    }
    const CellGrid& grid = *field.grid;
    const Cell& cell = grid.cells().front();
    const double side = grid.side();
    // The first texel's middle lies on the middle of the first square.
    const Vec2 corner = grid.corner_of(cell) -
                        (Vec2(cell.square + kSquaresOfMargin) - 0.5 + 0.5 / kTexelsInSquare) * side;
    const Vec2 scale = 1.0 / (Vec2(values.size()) * side);
    return {std::move(image), {{scale.x, 0}, {0, scale.y}, -corner * scale}};
}

}  // namespace shatterbox
