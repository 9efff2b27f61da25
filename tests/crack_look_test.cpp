#include <fmt/core.h>

#include <map>
#include <set>

#include "support/footage.hpp"
#include "support/per_pixel.hpp"

namespace shatterbox {
namespace {

class CrackLook : public Footage {
public:
    /// The picture fills the frame, and nothing but its cracks comes over it.
    static constexpr const char* kBare =
        " --fit cover --background #808080 --without dust --without flash";
    /// The cracks have all run by 0.2 s. They then stay, and the faces between them are unlit.
    static constexpr const char* kHeld =
        " --crack-time 0.1 --crack-hold 5 --without glint --without shadows";

    CrackLook() {
        write_square("white.png", kOpaqueWhite);
        write_square("black.png", kOpaqueBlack);
        write_square("slate.png", {70, 70, 70, 255});
    }

    static std::string wide_cracks(std::string_view flags, int seed) {
        return fmt::format("white.png --cracks 6 --bend 45 --crack-width 6 --seed {}{}{} {}", seed,
                           kBare, kHeld, flags);
    }

    /// Pixels: how wide 8 straight cracks on white are, as far from the strike as the frame allows.
    double width_with(const std::string& flags) {
        constexpr int kSide = 640;
        constexpr Range kRing{305, 318};
        const Image shown =
            still(fmt::format("white.png --size {0}x{0} --cracks 8 --bend 0 {1}{2}{3}", kSide,
                              flags, kBare, kHeld),
                  0.2);
        const auto ink = [&](Pixel at) {
            const double radius = std::hypot(at.x - kSide / 2, at.y - kSide / 2);
            return radius > kRing.min && radius < kRing.max
                       ? 1 - brightness_of(shown.row(at.y)[at.x]) / 255
                       : 0;
        };
        return cloud_of(shown.size(), ink).total / (8 * (kRing.max - kRing.min));
    }
};

/// A pixel of a white picture is this bright where no crack crosses it.
bool is_unmarked(Rgba pixel) {
    return pixel.g > 215;
}

/// The pixels that stand out from the next but one, as those of a crack or a gap do.
int count_on_lines(const Image& image) {
    const Pixel size = image.size() - 2;
    return count_differences(image.part({0, 0}, size), image.part({2, 2}, size), 40);
}

/// Whether that pixel, or one beside it, is unlike the picture. A facet may settle by so much.
bool is_marked_near(const Image& now, const Image& whole, Pixel at) {
    const PixelBox around{glm::max(at - 1, 0), glm::min(at + 2, now.size())};
    return count_differences(now, whole, around, 10) > 0;
}

/// Where a frame clearly showed a crack, no later one is as the first was.
void expect_no_healing(std::span<const Image> frames) {
    const Image& whole = frames[0];
    std::set<std::pair<int, int>> cracked;
    for (std::size_t number = 1; number < frames.size(); ++number) {
        const Image& now = frames[number];
        if (now == frames[number - 1]) {
            continue;
        }
        const auto has_healed = [&](const std::pair<int, int>& at) {
            return !is_marked_near(now, whole, {at.first, at.second});
        };
        EXPECT_LE(std::ranges::count_if(cracked, has_healed), 5 + std::ssize(cracked) / 50)
            << "frame " << number;
        for (int y = 0; y < now.size().y; ++y) {
            for (int x = 0; x < now.size().x; ++x) {
                if (difference(now.row(y)[x], whole.row(y)[x]) > 50) {
                    cracked.emplace(x, y);
                }
            }
        }
    }
    EXPECT_GT(cracked.size(), 300U);
}

// A dark gap would not show on black, and could not be told from a crack that has healed.
constexpr std::array kCrackedPictures{"white.png --material glass", "black.png --material glass",
                                      "white.png --material stone", "slate.png --material stone"};

TEST_F(CrackLook, TheyOnlyGrowFromTheStrikeUntilTheShardsHaveLetGo) {
    constexpr int kLastHeld = 9;
    for (const char* picture : kCrackedPictures) {
        SCOPED_TRACE(picture);
        const std::vector<Image> frames =
            film(fmt::format("{} --shards 50 --tumble 1 --burst 0.6 --gravity 0 --crack-time 0.2 "
                             "--crack-hold 0.11 --release-time 0.1 --seconds 0.6{}",
                             picture, kBare));
        expect_no_healing(std::span(frames).first(kLastHeld + 1));
        const int held = count_on_lines(frames[kLastHeld]);
        EXPECT_GT(held, 1.5 * count_on_lines(frames[2]));
        for (std::size_t number = kLastHeld + 1; number < frames.size(); ++number) {
            EXPECT_GT(count_on_lines(frames[number]), 0.55 * held) << "frame " << number;
        }
    }
}

TEST_F(CrackLook, TheyOnlyGrowThroughThreeWeakHitsThatBuildToABreak) {
    for (const char* picture : kCrackedPictures) {
        SCOPED_TRACE(picture);
        const std::string command = fmt::format(
            "{} --power 0.34 --at 150,170 --at 370,220 --at 250,360 --tumble 1 --crack-time 0.1 "
            "--crack-hold 0.3 --fps 15 --seconds 1.9 --without shake{}",
            picture, kBare);
        const int last_hit = take(command).scene.actions.at(2).tick / 4;
        const std::vector<Image> frames = film(command);
        expect_no_healing(std::span(frames).first(last_hit + 4));
        EXPECT_GT(count_on_lines(frames[last_hit - 1]), 1.2 * count_on_lines(frames[4]));
        EXPECT_GT(count_on_lines(frames[last_hit + 3]), count_on_lines(frames[last_hit - 1]));
        EXPECT_GT(count_differences(frames[last_hit + 3], frames.back(), 60), 3000);
    }
}

// A crack in rough material wanders off its line by design, so these are in china.
TEST_F(CrackLook, TheyHaveNoNotchesAtTheirBends) {
    int bends = 0;
    int notches = 0;
    for (int seed = 1; seed <= 10; ++seed) {
        const std::string command = wide_cracks("--material ceramic --size 1040x1040", seed);
        const Image shown = still(command, 0.2);
        Session session = take(command).start();
        session.advance();
        const Bounds inside = Bounds{Vec2(0), Vec2(shown.size())}.grown(-12);
        for (const Piece& piece : session.stage().pieces()) {
            for (const Segment& edge : piece.shape->mesh.boundary) {
                const Vec2 bend = 2.0 * edge.from;
                if (inside.margin_around({bend, bend}) < 0 ||
                    glm::distance(bend, inside.centre()) < 120) {
                    continue;  // The rim has no crack, and the strike is crushed.
                }
                ++bends;
                notches += count_in(shown.part(Pixel(glm::round(bend)) - 1, Pixel(2)), is_unmarked);
            }
        }
    }
    EXPECT_GT(bends, 1000);
    EXPECT_LT(notches, bends / 25);  // Where it pinches, a crack is narrower than the four pixels.
}

TEST_F(CrackLook, TheyLeaveNoGapThatLeadsFromOneShardToTheNext) {
    constexpr int kMostStrayPixels = 200;  // They lie past the line, where a crack wanders.
    for (int seed = 1; seed <= 10; ++seed) {
        const std::string command = wide_cracks("--size 520x520", seed);
        const Image shown = still(command, 0.2);
        PixelGrid faces(shown.size());
        for (int y = 0; y < shown.size().y; ++y) {
            for (int x = 0; x < shown.size().x; ++x) {
                faces[{x, y}] = is_unmarked(shown.row(y)[x]) ? 0 : PixelGrid::kEmpty;
            }
        }
        std::vector<int> shards_in_face(flood_fill_per_pixel(faces));
        Session session = take(command).start();
        session.advance();
        for (const Piece& piece : session.stage().pieces()) {
            std::map<int, int> pixels_in_face;
            for (const auto& run : piece.shape->solid) {
                for (Pixel at(run.x0, run.y); at.x < run.x1; ++at.x) {
                    if (faces[at] != PixelGrid::kEmpty &&
                        ++pixels_in_face[faces[at]] == kMostStrayPixels) {
                        ++shards_in_face[faces[at]];
                    }
                }
            }
        }
        EXPECT_EQ(std::ranges::max(shards_in_face), 1) << seed;
    }
}

TEST_F(CrackLook, TheirFrontIsRagged) {
    constexpr int kSectors = 20;
    const auto reaches_in = [](const Image& image) {
        std::vector<double> reaches(kSectors);
        for (int y = 0; y < image.size().y; ++y) {
            for (int x = 0; x < image.size().x; ++x) {
                if (image.row(y)[x].g < 225) {
                    const Vec2 offset = centre_of({x, y}) - Vec2(image.size()) / 2.0;
                    double& reach = reaches.at(
                        static_cast<int>((angle_of(offset) / kPi + 1) * kSectors / 2) % kSectors);
                    reach = std::max(reach, glm::length(offset));
                }
            }
        }
        return std::ranges::minmax(reaches);
    };
    const std::string command = fmt::format(
        "white.png --size 300x300 --cracks 64 --bend 0{}{} --crack-time 1", kBare, kHeld);
    const auto [shortest, longest] = reaches_in(still(command, 0.45));
    EXPECT_GT(longest, 1.08 * shortest);
    EXPECT_LT(longest, 145);
    EXPECT_GT(reaches_in(still(command, 1.1)).min, 145);  // Each sector has a crack.
}

TEST_F(CrackLook, TheyAreHairlinesEvenWhenZoomedSixTimes) {
    const double usual = width_with("--zoom 1");
    EXPECT_GT(usual, 0.3);
    EXPECT_LT(usual, 2.5);
    EXPECT_LT(width_with("--zoom 6"), 4 * usual);
}

TEST_F(CrackLook, ASmallPreviewShowsThemAsTheFileWouldWhenShrunk) {
    const Take played =
        take(fmt::format("white.png --size 960x960 --cracks 8 --bend 0{}{}", kBare, kHeld));
    Session session = played.start();
    for (int tick = 0; tick < 12; ++tick) {
        session.advance();
    }
    composer.set_up(spec_of(played), {});
    const auto inked_share = [&](Pixel size) {
        const Image shown = composer.compose(session.frame(), {}, Framing(played, size).view(), {});
        const auto ink = [&](Pixel at) { return 1 - brightness_of(shown.row(at.y)[at.x]) / 255; };
        return cloud_of(size, ink).total / (size.x * size.y);
    };
    const double in_file = inked_share({960, 960});
    EXPECT_GT(in_file, 0.002);
    EXPECT_NEAR(inked_share({320, 320}), in_file, 0.3 * in_file);
}

TEST_F(CrackLook, TheirWidthCanBeSet) {
    const double usual = width_with("--crack-width 1");
    EXPECT_NEAR(width_with("--crack-width 4") / usual, 4, 1.6);
    EXPECT_LT(width_with("--crack-width 0.25"), 0.6 * usual);
}

TEST_F(CrackLook, TheyGlowInTheColourThatIsAskedFor) {
    const auto count_with = [&](const std::string& glow, auto matches) {
        return count_in(
            still(fmt::format("black.png --material stone --glow {}{}{}", glow, kBare, kHeld), 0.2),
            matches);
    };
    const auto red = [](Rgba pixel) { return pixel.r > pixel.b + 70; };
    const auto blue = [](Rgba pixel) { return pixel.b > pixel.r + 70; };
    EXPECT_GT(count_with("#ff3000", red), 500);
    EXPECT_GT(count_with("#0030ff", blue), 500);
    EXPECT_EQ(count_with("#ff3000", blue) + count_with("none", red), 0);
}

}  // namespace
}  // namespace shatterbox
