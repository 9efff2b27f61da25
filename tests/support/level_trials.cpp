#include "support/level_trials.hpp"
#include "formats/progress_file.hpp"
#include "formats/sprite_file.hpp"

namespace shatterbox {
namespace {

class RandomPlayer {
public:
    RandomPlayer(const Scene& scene, int seed)
        : random_(seed), zone_(scene.level->zone.value_or(Bounds{{0, 0}, scene.arena})) {}

    Settings sliders(const Level& level) {
        Settings settings;
        for (const Setting setting : level.sliders) {
            const SettingSpec& spec = spec_of(setting);
            if (spec.choices != nullptr) {
                settings.set(setting, random_.below(static_cast<int>(spec.choices().size())));
            } else {
                const double value = random_.between(spec.slider_min, spec.slider_max);
                settings.set(setting, spec.whole ? std::round(value) : value);
            }
        }
        return settings;
    }

    int pause() { return 1 + random_.below(2 * kTicksPerSecond); }

    Action move(const Stage& stage, const ToolUses& left) {
        int draw = random_.below(total_of(left));
        const std::string_view name = std::ranges::find_if(move_kinds(), [&](const MoveKind& kind) {
                                          draw -= uses_of(left, kind.name);
                                          return draw < 0;
                                      })->name;
        if (name == "throw") {
            const Vec2 from = somewhere(zone_);
            const Vec2 aim = unit_or_zero(on_something(stage, {{0, 0}, stage.arena()}) - from);
            return ThrowAction{ball_, from, aim * random_.between(5, kMaxThrowSpeed)};
        }
        const Vec2 point = on_something(stage, zone_);
        if (name == "slice") {
            const Vec2 reach = direction(random_.between(0, kPi)) * random_.between(1, 8);
            return SliceAction{glm::clamp(point - reach, zone_.min, zone_.max),
                               glm::clamp(point + reach, zone_.min, zone_.max)};
        }
        if (name == "blast") {
            return BlastAction{random_.below(2) == 0 ? point : somewhere(zone_)};
        }
        return name == "shatter" ? Action(ShatterAction{point}) : CrumbleAction{point};
    }

private:
    Vec2 somewhere(const Bounds& box) {
        return {random_.between(box.min.x, box.max.x), random_.between(box.min.y, box.max.y)};
    }

    Vec2 on_something(const Stage& stage, const Bounds& box) {
        for (int attempt = 0; attempt < 2000; ++attempt) {
            const Vec2 point = somewhere(box);
            if (const std::optional<Hit> hit = stage.hit_test(point);
                hit && stage.object_of(stage.pieces()[hit->piece]).material().breakable) {
                return point;
            }
        }
        return somewhere(box);
    }

    Random random_;
    Bounds zone_;
    std::shared_ptr<const Sprite> ball_ = load_sprite(std::string(kBallSprite));
};

}  // namespace

Session play_solution(const Scene& level, std::optional<int> seed) {
    Session session(with_solution(level, "the level"),
                    seed ? Settings{{Setting::Seed, *seed}} : Settings());
    play_to_verdict(session);
    return session;
}

int stars_of(const Session& session) {
    const std::optional<Referee>& referee = session.referee();
    return referee ? referee->stars() : 0;
}

Session play_unsteadily(const Scene& level, int seed) {
    constexpr double kSlip = 0.05;  // Metres.
    constexpr int kLag = 3;         // Ticks.
    Random random(seed);
    Level moved = *level.level;
    const Bounds zone = moved.zone.value_or(Bounds{Vec2(kCoordinate.min), Vec2(kCoordinate.max)});
    const auto slip = [&](Vec2& point) {
        point =
            glm::clamp(point + direction(random.between(0, 2 * kPi)) * kSlip, zone.min, zone.max);
    };
    int earliest = 0;
    for (TimedAction& timed : moved.solution) {
        // A slider that was moved first still is.
        earliest = timed.tick =
            std::max(earliest, timed.tick + (random.below(2) == 0 ? -kLag : kLag));
        if (auto* strike = std::get_if<ShatterAction>(&timed.action)) {
            slip(strike->point);
        } else if (auto* crumble = std::get_if<CrumbleAction>(&timed.action);
                   crumble != nullptr && crumble->point) {
            slip(*crumble->point);
        } else if (auto* slice = std::get_if<SliceAction>(&timed.action)) {
            slip(slice->from);
            slip(slice->to);
        } else if (auto* blast = std::get_if<BlastAction>(&timed.action)) {
            slip(blast->centre);
        } else if (auto* ball = std::get_if<ThrowAction>(&timed.action)) {
            slip(ball->from);
        }
    }
    Scene scene = level;
    scene.level = std::make_shared<const Level>(std::move(moved));
    return play_solution(scene, seed);
}

int seeds_with_all_stars(const Scene& level) {
    int wins = 0;
    for (int seed = 1; seed <= 10; ++seed) {
        wins += stars_of(play_unsteadily(level, seed)) == kMostStars ? 1 : 0;
    }
    return wins;
}

Session play_at_random(const Scene& level, int seed) {
    constexpr int kMostTurns = 20;  // A move that hits nothing costs no use.
    RandomPlayer player(level, seed);
    Session session(level, {});
    for (int turn = 0; turn < kMostTurns && session.outcome() == Outcome::Open; ++turn) {
        const std::optional<Referee>& referee = session.referee();
        if (!referee || referee->uses_left().empty()) {
            break;
        }
        const ToolUses left = referee->uses_left();
        session.move_sliders(player.sliders(*level.level));
        session.act(player.move(session.stage(), left));
        for (int ticks = player.pause(); ticks > 0; --ticks) {
            session.advance();
        }
    }
    play_to_verdict(session);
    return session;
}

int random_wins(const Scene& level, int tries) {
    int wins = 0;
    for (int seed = 1; seed <= tries; ++seed) {
        wins += play_at_random(level, seed).outcome() == Outcome::Won ? 1 : 0;
    }
    return wins;
}

}  // namespace shatterbox
