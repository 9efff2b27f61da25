// What the window plays, and the device that it plays on.

#include <SDL.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <chrono>
#include <numeric>
#include <thread>

#include "audio/speaker.hpp"
#include "play/session.hpp"
#include "support/listening.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

Listener usual_listener() {
    return {usual_view(), room_at(0).acoustics};
}

void listen_for(LiveSound& sound, int samples, Heard& heard) {
    std::vector<Stereo> buffer(samples);
    sound.render(buffer);
    heard.add(buffer);
}

double greatest_step(const Mono& sound) {
    Mono steps(sound.size());
    std::adjacent_difference(sound.begin(), sound.end(), steps.begin());
    return std::max(std::ranges::max(steps), -std::ranges::min(steps));
}

TEST(LiveSound, HasNoBeatOfTheFramesEvenWhereTicksAreDropped) {
    for (const auto& [fps, share_kept] :
         {std::pair(24, 1.0), std::pair(15, 1.0), std::pair(20, 1.0 / 3)}) {
        LiveSound sound;
        sound.set_volume(1);
        Random random(fps);
        Heard heard;
        int tick = 0;
        for (int frame = 0; frame < 4 * fps; ++frame) {
            std::vector<Excitation> rain;
            for (; tick < (frame + 1) * share_kept * kTicksPerSecond / fps - 1e-6; ++tick) {
                for (int drop = 0; drop < 12; ++drop) {
                    rain.push_back(excitation_on("stone", Excitation::Kind::Knock, 0.1, 3));
                    rain.back().tick = tick + random.between(0, 1);
                }
            }
            sound.hear(rain, {usual_view(), {}, 1, share_kept});
            listen_for(sound, kSampleRate / fps, heard);
        }
        EXPECT_LT(beat_at(heard.left, fps), 8) << fps;
    }
}

TEST(LiveSound, AClickIsHeardAtOnce) {
    LiveSound sound;
    sound.set_volume(1);
    for (const double tick : {900.0, 30.0, 5000.0}) {
        Excitation click = excitation_on("stone", Excitation::Kind::Knock, 0.2, 8);
        click.tick = tick;
        sound.hear(std::array{click}, {usual_view()});
        Heard heard;
        listen_for(sound, kSampleRate, heard);
        EXPECT_GT(rms_of(between(heard.left, 0, 0.006)), 1e-4) << tick;
    }
}

TEST(LiveSound, NeverClipsWhateverIsBroken) {
    for (const int seed : {1, 2, 3}) {
        Random random(seed);
        Scene scene =
            struck_builtin("crate", seed == 1 ? "glass" : "stone", seed, {{Setting::Shards, 150}});
        for (int tick = 1; tick < 40; tick += 2) {
            scene.actions.push_back({tick, BlastAction{{random.between(2, 14), 1}, 4, 40}});
        }
        Session session(scene, {});
        LiveSound sound;
        sound.set_volume(1);
        Heard heard;
        for (int tick = 0; tick < 60; ++tick) {
            session.advance();
            sound.hear(session.take_excitations(), usual_listener());
            listen_for(sound, kSampleRate / kTicksPerSecond, heard);
        }
        for (const Mono& side : {heard.left, heard.right}) {
            EXPECT_THAT(side, testing::Each(testing::DoubleNear(0, 0.9)));
            EXPECT_GT(std::ranges::max(side), 0.8);
        }
    }
}

/// Of a tone of 100 Hz, in a loop whose length must hold whole waves.
Excerpt excerpt_of_tone(std::int64_t place, std::int64_t length = kSampleRate) {
    Excerpt excerpt{(place - Excerpt::kLeadIn + 10 * length) % length, length};
    for (int i = 0; i < kSampleRate / 4; ++i) {
        const auto value = static_cast<float>(
            0.5 * std::sin(2 * kPi * 100 * static_cast<double>(excerpt.first + i) / kSampleRate));
        excerpt.samples.push_back({value, value});
    }
    return excerpt;
}

TEST(LiveSound, PlaysAClipThroughUnevenFramesAndRoundItsLoopWithNoBreak) {
    LiveSound sound;
    sound.set_volume(1);
    Random random(1);
    Heard heard;
    for (int frame = 0; frame < 40; ++frame) {
        sound.follow(excerpt_of_tone(frame * 1600 + (frame > 0 ? random.below(2000) - 1000 : 0)));
        listen_for(sound, 1600, heard);
    }
    const std::span<const double> steady = between(heard.left, 0.05, 9);
    EXPECT_GT(correlation_of(steady.first(4800), steady.subspan(kSampleRate + 4800)), 0.9999);
    EXPECT_NEAR(rms_of(steady), 0.354, 0.01);

    // Neither a jump nor a stop clicks.
    sound.follow(excerpt_of_tone(40 * 1600 + 10240));
    listen_for(sound, 1700, heard);
    sound.follow(std::nullopt);
    listen_for(sound, 4800, heard);
    EXPECT_LT(greatest_step(heard.left), 0.02);
    EXPECT_EQ(heard.left.back(), 0);
}

TEST(LiveSound, PlaysAVeryShortLoopWithNoBreak) {
    LiveSound sound;
    sound.set_volume(1);
    Heard heard;
    for (std::int64_t frame = 0; frame < 20; ++frame) {
        sound.follow(excerpt_of_tone(frame * 1600 + frame % 2 * 200, kSampleRate / 10));
        listen_for(sound, 1600, heard);
    }
    const std::span<const double> steady = between(heard.left, 0.05, 9);
    EXPECT_GT(correlation_of(steady.first(9600), steady.subspan(14400)), 0.9999);
}

/// SDL's dummy driver takes the samples in real time, and plays nothing.
class SpeakerTest : public testing::Test {
public:
    SpeakerTest() {
        SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
        speaker.set_volume(1);
    }

    void knock() {
        speaker.hear(std::array{excitation_on("stone", Excitation::Kind::Knock, 0.1, 1)},
                     {usual_view()});
    }

    void tell(SDL_EventType type, bool is_microphone = false) {
        SDL_Event event{};
        event.adevice = {type, 0, 0, static_cast<Uint8>(is_microphone), 0, 0, 0};
        speaker.handle(event);
    }

    Speaker speaker;
};

TEST_F(SpeakerTest, OpensOnlyForASoundAndClosesWhenIdle) {
    speaker.hear({}, usual_listener());
    speaker.follow(std::nullopt);
    speaker.set_volume(0);
    knock();
    EXPECT_EQ(speaker.device(), 0U);
    EXPECT_EQ(SDL_WasInit(SDL_INIT_AUDIO), 0U);
    speaker.set_volume(1);
    for (int round = 0; round < 2; ++round) {
        knock();
        const SDL_AudioDeviceID device = speaker.device();
        EXPECT_EQ(SDL_GetAudioDeviceStatus(device), SDL_AUDIO_PLAYING);
        for (int tries = 0; speaker.device() != 0 && tries < 3000; ++tries) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
            speaker.update(1);
        }
        EXPECT_EQ(SDL_GetAudioDeviceStatus(device), SDL_AUDIO_STOPPED);
    }
}

TEST_F(SpeakerTest, StaysOpenWhileAClipPlays) {
    speaker.follow(excerpt_of_tone(0));
    speaker.update(2 * Speaker::kIdleSeconds);
    EXPECT_NE(speaker.device(), 0U);
    speaker.follow(std::nullopt);
    speaker.update(2 * Speaker::kIdleSeconds);
    EXPECT_EQ(speaker.device(), 0U);
}

TEST_F(SpeakerTest, OpensAnewWhenADeviceIsPluggedInOrOut) {
    tell(SDL_AUDIODEVICEADDED);
    EXPECT_EQ(speaker.device(), 0U);
    knock();
    for (const SDL_EventType type : {SDL_AUDIODEVICEADDED, SDL_AUDIODEVICEREMOVED}) {
        // Only a device that is opened anew plays again.
        SDL_PauseAudioDevice(speaker.device(), 1);
        tell(type, true);
        EXPECT_EQ(SDL_GetAudioDeviceStatus(speaker.device()), SDL_AUDIO_PAUSED);
        tell(type);
        EXPECT_EQ(SDL_GetAudioDeviceStatus(speaker.device()), SDL_AUDIO_PLAYING);
    }
}

TEST_F(SpeakerTest, WithNoDeviceIsSilentUntilOneIsPluggedIn) {
    SDL_setenv("SDL_AUDIODRIVER", "no such driver", 1);
    knock();
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    knock();
    EXPECT_EQ(speaker.device(), 0U);
    tell(SDL_AUDIODEVICEADDED);
    knock();
    EXPECT_NE(speaker.device(), 0U);
}

}  // namespace
}  // namespace shatterbox
