#pragma once

#include "formats/json.hpp"
#include "fracture/random.hpp"
#include "sim/simulation.hpp"

namespace shatterbox {

/// Any action, mostly aimed at something, with settings and sizes from the ends of their ranges.
class Monkey {
public:
    explicit Monkey(int seed);

    /// Two of its objects, and few enough pieces to be quick.
    Scene scene();
    Action action(const Stage& stage);
    [[nodiscard]] const std::vector<std::shared_ptr<const Sprite>>& sprites() const {
        return sprites_;
    }

private:
    SceneObject object();
    SceneJoint joint(const Stage& stage);
    Settings setting();
    Vec2 anywhere();
    int any_material();
    /// Seldom one of the ends of `range`, and otherwise `usual`.
    double extreme_or(double usual, Range range);

    Random random_;
    std::vector<std::shared_ptr<const Sprite>> sprites_;
};

/// What is wrong with the stage, if its areas do not add up or something is not a number.
std::optional<std::string> fault_in(const Stage& stage);

}  // namespace shatterbox
