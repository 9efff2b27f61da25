#pragma once

#include <memory>

#include "play/strike_forecast.hpp"
#include "ui/tools/tool.hpp"

namespace shatterbox {

/// Shows the very cracks that a strike would make, and says so if it would not break all of its
/// piece.
class CrackPreview {
public:
    void draw_cracks(const Stage& stage, const Hit& hit, const Pointer& pointer);
    void draw_words(const Stage& stage, const Hit& hit, const Pointer& pointer);

private:
    /// All that the forecast depends on.
    struct Key {
        std::shared_ptr<const Shape> shape;
        std::shared_ptr<const Damage> damage;
        Pixel pixel{};
        Settings settings;
        double metres_per_pixel = 0;
        bool operator==(const Key&) const = default;
    };

    const StrikeForecast& forecast(const Stage& stage, const Hit& hit);

    Key key_;
    StrikeForecast forecast_;
};

}  // namespace shatterbox
