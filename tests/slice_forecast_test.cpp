#include "sim/slice_forecast.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "formats/sprite_file.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

std::vector<Crossing::Fate> fates_of(const Stage& stage, const SliceAction& line) {
    std::vector<Crossing::Fate> fates;
    std::ranges::transform(forecast_slice(stage, line), std::back_inserter(fates), &Crossing::fate);
    return fates;
}

TEST(SliceForecast, TellsEachPiecesFate) {
    using enum Crossing::Fate;
    SceneObject metal = placed(square_sprite(100), {11, 4}, 2);
    metal.material = material_named("metal");
    const Simulation simulation(scene_of({placed(square_sprite(100), {5, 4}, 2),
                                          placed(square_sprite(100), {8, 4}, 2), metal}),
                                {});
    EXPECT_THAT(fates_of(simulation.stage(), {{4.06, 4}, {13, 4}}),
                testing::ElementsAre(NotThrough, Cut, Unbreakable));
    EXPECT_THAT(fates_of(simulation.stage(), {{3.9, 4}, {8, 4}}),
                testing::ElementsAre(Cut, NotThrough));
    const Segment stretch = forecast_slice(simulation.stage(), {{4.06, 4}, {6.5, 4}}).at(0).stretch;
    EXPECT_NEAR(stretch.from.x, 4.06, 0.03);
    EXPECT_NEAR(stretch.to.x, 6, 0.03);
}

TEST(SliceForecast, PromisesACutExactlyWhenThereIsOne) {
    Simulation simulation(scene_of({object_of(load_sprite("builtin:teapot"))}), {});
    Random random(1);
    int cuts = 0;
    for (int trial = 0; trial < 150; ++trial) {
        const auto point = [&] { return Vec2(random.between(4.5, 11.5), random.between(2, 7)); };
        const SliceAction line{point(), point()};
        const bool promised =
            std::ranges::count(fates_of(simulation.stage(), line), Crossing::Fate::Cut) > 0;
        const bool acted = simulation.apply(line);
        ASSERT_EQ(simulation.stage().pieces().size() > 1, promised) << trial;
        // A line that parts nothing may still leave a crack.
        ASSERT_EQ(simulation.stage().pieces()[0].damage || promised, acted) << trial;
        ASSERT_EQ(simulation.apply(UndoAction{}), acted) << trial;
        cuts += promised ? 1 : 0;
    }
    EXPECT_THAT(cuts, testing::AllOf(testing::Gt(20), testing::Lt(130)));
}

}  // namespace
}  // namespace shatterbox
