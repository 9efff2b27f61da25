// How single excitations sound.

#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "audio/plate_modes.hpp"
#include "support/listening.hpp"

namespace shatterbox {
namespace {

using Kind = Excitation::Kind;

Mono heard_alone(const Excitation& excitation, double seconds, double speed = 1) {
    return hear(std::array{excitation}, seconds, speed).left;
}

/// The lowest pitch that stands out once the click of the knock is over.
double lowest_pitch(const Excitation& excitation, double speed = 1) {
    constexpr int kWindow = 4096;
    Mono sound = heard_alone(excitation, 0.15 / speed, speed);
    for (int i = 0; i < std::ssize(sound); ++i) {
        sound[i] *= std::pow(std::sin(kPi * i / static_cast<double>(sound.size())), 3);
    }
    const Mono power = power_spectrum(sound, kWindow);
    auto peak = std::ranges::find_if(
        power, [most = std::ranges::max(power)](double each) { return each > most / 1000; });
    peak = std::max_element(peak, peak + 8);
    return static_cast<double>(peak - power.begin()) * kSampleRate / kWindow;
}

TEST(PlateModes, AreThoseOfAFreeSquareAndOfAFreeBar) {
    // The exact ratios are 1, 1.46, 1.80 and 2.58 for a square, whose next two the formula merges.
    const std::vector<double> square = plate_modes({1, 1}, 100, {0, 300});
    ASSERT_EQ(square.size(), 5U);
    EXPECT_DOUBLE_EQ(square[0], 100);
    EXPECT_NEAR(square[1], (146 + 180) / 2.0, 12);
    EXPECT_NEAR(square[3], 258, 12);
    const std::vector<double> bar = plate_modes({1, 0.05}, 100, {0, 900});
    ASSERT_EQ(bar.size(), 3U);
    EXPECT_NEAR(bar[1] / bar[0], 2.756, 0.01);
    EXPECT_NEAR(bar[2] / bar[0], 5.404, 0.01);
}

TEST(Ringing, HalvingAShardsWidthRaisesItsPitchFourfold) {
    for (const std::string_view material : {"glass", "ceramic", "metal"}) {
        for (const Vec2 sides : {Vec2(0.3, 0.3), Vec2(0.4, 0.2)}) {
            Excitation shard = excitation_on(material, Kind::Clash, 1, 4);
            shard.sides = sides;
            const double whole = lowest_pitch(shard);
            shard.sides /= 2;
            EXPECT_NEAR(lowest_pitch(shard) / whole, 4, 0.08) << material;
        }
    }
}

TEST(Ringing, ASliverIsLowerThanASquareOfItsArea) {
    Excitation shard = excitation_on("glass", Kind::Clash, 0.2, 4);
    const double square = lowest_pitch(shard);
    shard.sides = {0.4, 0.1};
    EXPECT_LT(lowest_pitch(shard), 0.5 * square);
}

TEST(Ringing, StartsAtItsOwnSampleAndComesFromItsOwnSide) {
    for (const double tick : {0.0, 0.31, 1.77}) {
        Excitation knock = excitation_on("glass", Kind::Knock, 0.4, 4);
        knock.tick = tick;
        knock.position.x = 1;
        const Heard heard = hear(std::array{knock}, 0.1);
        const auto first = std::ranges::find_if(heard.left, [](double each) { return each != 0; });
        EXPECT_NEAR(static_cast<double>(first - heard.left.begin()), tick * 800, 1);
        EXPECT_GT(rms_of(heard.left), 3 * rms_of(heard.right));
        knock.position.x = 15;
        const Heard mirrored = hear(std::array{knock}, 0.1);
        EXPECT_GT(rms_of(mirrored.right), 3 * rms_of(mirrored.left));
    }
}

TEST(Ringing, IsLouderForAHarderKnockAndALargerBody) {
    const auto level = [](double size, double speed) {
        return rms_of(heard_alone(excitation_on("wood", Kind::Knock, size, speed), 0.2));
    };
    EXPECT_GT(level(1, 8), 3 * level(1, 2));
    EXPECT_GT(level(2, 4), 3 * level(0.3, 4));
}

TEST(Ringing, EachMaterialDiffersFromEachOtherInPitchOrInLength) {
    const auto names = std::to_array({"glass", "ceramic", "stone", "wood", "ice", "metal"});
    for (const double size : {0.3, 0.7}) {
        std::vector<Vec2> octaves;
        for (const char* name : names) {
            Vec2 sum(0);
            for (const int source : {1, 2, 3}) {
                Excitation knock = excitation_on(name, Kind::Knock, size, 5);
                knock.source = source;
                const SoundFigures figures = figures_of(heard_alone(knock, 0.6));
                sum += Vec2(std::log2(figures.centroid), std::log2(figures.decay));
            }
            octaves.push_back(sum / 3.0);
        }
        for (std::size_t a = 0; a < names.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                EXPECT_GT(glm::distance(octaves[a], octaves[b]), 0.7)
                    << names[a] << ", " << names[b] << size;
            }
        }
    }
}

TEST(Ringing, InSlowMotionIsLowerAndLonger) {
    const Excitation shard = excitation_on("glass", Kind::Clash, 0.2, 4);
    EXPECT_NEAR(lowest_pitch(shard, 0.125) / lowest_pitch(shard), 0.435, 0.02);
    EXPECT_GT(figures_of(heard_alone(shard, 2, 0.125)).decay,
              4 * figures_of(heard_alone(shard, 1)).decay);
}

TEST(Wash, GivesNoiseThePowerAndTheBandThatItIsAskedFor) {
    for (const Range band : {Range{100, 300}, Range{800, 2400}, Range{6000, 16000}}) {
        Mixer mixer;
        mixer.play(
            Texture{.pulse = {.gains = {1, 1}}, .steady = spectrum_of(band, 0.1), .seconds = 9}, 0);
        Heard heard;
        while (mixer.now() < kSampleRate) {
            heard.add(mixer.render());
        }
        EXPECT_NEAR(rms_of(between(heard.left, 0.3, 1)), 0.1, 0.015) << band.min;
        EXPECT_GT(share_between(heard.left, band.min / 1.5, band.max * 1.4), 0.8) << band.min;
    }
}

TEST(Wash, TakesWhatFindsNoResonatorAndKeepsItsEnergy) {
    const auto crowd_of = [](int count) {
        std::vector<Excitation> crowd(count, excitation_on("glass", Kind::Clash, 0.25, 3));
        Random random(1);
        for (int i = 0; i < count; ++i) {
            crowd[i].source = i;
            crowd[i].tick = random.between(0, 3);
            crowd[i].sides *= random.between(0.8, 1.2);
        }
        return crowd;
    };
    const double few = rms_of(hear(crowd_of(100), 0.5).left);
    EXPECT_NEAR(rms_of(hear(crowd_of(2500), 0.5).left) / few, 5, 0.75);
    std::vector<Excitation> standing_in = crowd_of(100);
    for (Excitation& each : standing_in) {
        each.count = 25;
    }
    EXPECT_NEAR(rms_of(hear(standing_in, 0.5).left) / few, 5, 0.75);

    Mixer mixer;
    for (const Excitation& each : crowd_of(2500)) {
        mixer.play(sound_of(each, usual_view()), 0);
    }
    mixer.render();
    EXPECT_EQ(mixer.resonator_count(), Mixer::kMostResonators);
}

TEST(LastingSounds, EachHasItsOwnCharacter) {
    const auto heard = [](std::string_view material, Kind kind, double speed) {
        return heard_alone(excitation_on(material, kind, 1, speed), 1.5);
    };
    EXPECT_GT(share_between(heard("wood", Kind::Fuse, 1), 3000, 20000), 0.6);
    const Mono fire = heard("wood", Kind::Fire, 1);
    EXPECT_GT(share_between(fire, 0, 600), 0.5);
    EXPECT_GT(figures_of(fire).onsets, 8);
    EXPECT_GT(figures_of(heard("stone", Kind::Scrape, 2)).centroid,
              1.3 * figures_of(heard("stone", Kind::Roll, 2)).centroid);
    EXPECT_GT(rms_of(heard("stone", Kind::Scrape, 4)), 2 * rms_of(heard("stone", Kind::Scrape, 1)));
    EXPECT_GT(rms_of(heard("stone", Kind::Scrape, 2)), 4 * rms_of(heard("ice", Kind::Scrape, 2)));
    // Wood groans with a beat, and stone only ticks.
    const auto unevenness = [&](std::string_view material) {
        const Mono levels = envelope_of(heard(material, Kind::Creak, 1), kSampleRate / 25);
        return std::ranges::max(levels) / rms_of(levels);
    };
    EXPECT_GT(unevenness("stone"), 1.3 * unevenness("wood"));
}

TEST(LastingSounds, AMotorHumsHigherAsItTurnsFaster) {
    const auto pitch_at = [](double speed) {
        const Mono sound = heard_alone(excitation_on("metal", Kind::Motor, 0.5, speed), 0.4);
        const std::span<const double> part = between(sound, 0.2, 0.3);
        std::pair<double, int> best;
        for (int lag = kSampleRate / 200; lag < kSampleRate / 70; ++lag) {
            best = std::max(best, {correlation_of(part, {part.data() + lag, part.size()}), lag});
        }
        EXPECT_GT(best.first, 0.8);
        return kSampleRate / best.second;
    };
    EXPECT_NEAR(pitch_at(1), 81, 3);
    EXPECT_NEAR(pitch_at(4), 115, 4);
}

TEST(Bangs, ABlastBoomsABalloonPopsAndARopeTwangs) {
    const Mono blast = heard_alone(excitation_on("none", Kind::Blast, 2.5, 14), 2);
    EXPECT_GT(share_between(blast, 0, 300), 0.7);
    EXPECT_GT(figures_of(blast).decay, 0.8);
    const Mono pop = heard_alone(excitation_on("balloon", Kind::Break, 1, 8), 2);
    EXPECT_LT(figures_of(pop).decay, 0.08);
    EXPECT_GT(std::ranges::max(pop), 0.3);
    EXPECT_GT(rms_of(blast), 4 * rms_of(pop));
    Excitation rope = excitation_on("wood", Kind::Snap, 1, 9);
    const double of_short = lowest_pitch(rope);
    rope.sides.x = 4;
    EXPECT_NEAR(lowest_pitch(rope) / of_short, 0.5, 0.07);
}

TEST(Rooms, EachEchoesForItsOwnTimeAndDiffersBetweenTheEars) {
    const Excitation click = excitation_on("stone", Kind::Clash, 0.8, 8);
    std::set<long> tenths;
    for (int index = 0; index < std::ssize(room_names()); ++index) {
        const Room& room = room_at(index);
        const double time = room.acoustics.seconds;
        Reverb reverb;
        reverb.set_room(room.acoustics);
        const Heard dry = hear(std::array{click}, time + 0.2);
        Heard wet;
        for (std::span rest(dry.left); rest.size() >= kBlockLength;
             rest = rest.subspan(kBlockLength)) {
            Block block{};
            std::ranges::transform(rest.first(kBlockLength), block.begin(), [](double each) {
                return Stereo{static_cast<float>(each), static_cast<float>(each)};
            });
            wet.add(reverb.echoes_of(block));
        }
        const auto decibels_at = [&](double share) {
            return 20 * std::log10(rms_of(
                            between(wet.left, 0.2 + share * time, 0.2 + (share + 0.2) * time)));
        };
        const double measured = 60 * 0.6 * time / (decibels_at(0.1) - decibels_at(0.7));
        EXPECT_NEAR(measured / time, 1, 0.25) << room.name;
        EXPECT_NEAR(rms_of(wet.left) / rms_of(dry.left) / room.acoustics.wetness, 1, 0.4)
            << room.name;
        EXPECT_LT(std::abs(correlation_of(wet.left, wet.right)), 0.5) << room.name;
        tenths.insert(std::lround(10 * time));
    }
    EXPECT_EQ(tenths.size(), room_names().size());
}

TEST(Mixer, FallsWhollySilent) {
    Mixer mixer;
    mixer.set_room(room_at(0).acoustics);
    for (const Kind kind : {Kind::Break, Kind::Blast, Kind::Creak}) {
        Excitation excitation = excitation_on("metal", kind, 2, 8);
        excitation.duration = 10;
        mixer.play(sound_of(excitation, usual_view()), 0);
    }
    while (!mixer.is_silent() && mixer.now() < std::int64_t{12} * kSampleRate) {
        mixer.render();
    }
    EXPECT_TRUE(mixer.is_silent());
    EXPECT_EQ(peak_of(mixer.render()), 0);
}

}  // namespace
}  // namespace shatterbox
