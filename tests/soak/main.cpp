// Plays random actions on one simulation, drawing and sounding it now and then, and fails if its
// accounts go wrong, a tick has too much to do or its memory grows. scripts/soak runs it under the
// sanitizers.
#include <fmt/core.h>

#include <cstdio>
#include <exception>

#include "audio/voicing.hpp"
#include "platform/error.hpp"
#include "render/gl_window.hpp"
#include "render/renderer.hpp"
#include "sim/stage_frame.hpp"
#include "support/monkey.hpp"

#ifdef SHATTERBOX_SANITIZED
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming): the name is given.
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();
#else
#include <malloc.h>
#endif

namespace shatterbox {
namespace {

constexpr int kCheckpoints = 10;
constexpr int kActionsBetweenFrames = 100;
/// Bytes by which the heap at rest may exceed that at the first checkpoint.
constexpr std::size_t kAllowedGrowth = 1U << 20U;

std::size_t heap_bytes() {
#ifdef SHATTERBOX_SANITIZED
    return __sanitizer_get_current_allocated_bytes();
#else
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#endif
}

class Soak {
public:
    explicit Soak(int seed) : monkey_(seed), simulation_(monkey_.scene(), {}) {}

    void play(int turn) {
        simulation_.apply(monkey_.action(simulation_.stage()));
        notice(turn);
        for (int tick = 0; tick < turn % 4; ++tick) {
            simulation_.step();
            notice(turn);
        }
        if (turn % kActionsBetweenFrames == 0) {
            draw();
        }
    }

    /// With the scene as it first was, and nothing else left to undo.
    std::size_t heap_at_rest() {
        constexpr int kMoreThanTheUndos = 60;
        simulation_.apply(SetAction{Settings().changes_from(simulation_.layers().overrides),
                                    SettingRank::Override});
        for (int i = 0; i < kMoreThanTheUndos; ++i) {
            simulation_.apply(ResetAction{true});
        }
        effects_.notice(simulation_.take_events(), simulation_.stage().tick());
        // A context keeps buffers as large as its busiest frame needed, and some of what compiling
        // each shader took.
        screen_.reset();
        screen_ = std::make_unique<Screen>();
        return heap_bytes();
    }

    Work most_work;

private:
    struct Screen {
        GlWindow window{GlWindow::Kind::Offscreen};
        Renderer renderer;
    };

    void draw() {
        std::ignore =
            screen_->renderer.draw(frame_of(simulation_.stage(), 0.5), effects_, view_, {}).read();
    }

    void notice(int turn) {
        if (const std::optional<std::string> fault = fault_in(simulation_.stage())) {
            throw Error(fmt::format("action {}: {}", turn, *fault));
        }
        const Work work = simulation_.stage().work();
        most_work = {std::max(most_work.parts, work.parts),
                     std::max(most_work.contacts, work.contacts)};
        effects_.notice(simulation_.take_events(), simulation_.stage().tick());
        for (const Excitation& excitation : simulation_.take_excitations()) {
            mixer_.play(sound_of(excitation, view_), 0);
        }
        // One block is enough to start them all.
        const Block block = mixer_.render();
        if (!std::isfinite(block.back()[0] + block.back()[1])) {
            throw Error(fmt::format("action {}: a sound is not finite", turn));
        }
    }

    Mixer mixer_;
    std::unique_ptr<Screen> screen_ = std::make_unique<Screen>();
    Effects effects_;
    View view_ = View::of_arena(Scene().arena, {160, 90});
    Monkey monkey_;
    Simulation simulation_;
};

void soak(int actions, int seed) {
    Soak run(seed);
    std::size_t first_heap = 0;
    for (int checkpoint = 1, turn = 0; checkpoint <= kCheckpoints; ++checkpoint) {
        for (; turn < actions / kCheckpoints * checkpoint; ++turn) {
            run.play(turn);
        }
        const std::size_t heap = run.heap_at_rest();
        first_heap = checkpoint == 1 ? heap : first_heap;
        fmt::print("{} actions: {} KiB at rest; at most {} parts and {} contacts\n", turn,
                   heap >> 10U, run.most_work.parts, run.most_work.contacts);
        std::fflush(stdout);
        if (heap > first_heap + kAllowedGrowth) {
            throw Error("the heap has grown");
        }
    }
}

}  // namespace
}  // namespace shatterbox

int main(int count, char** arguments) try {
    shatterbox::soak(count > 1 ? std::stoi(arguments[1]) : 100'000,
                     count > 2 ? std::stoi(arguments[2]) : 1);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
