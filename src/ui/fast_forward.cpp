#include "ui/fast_forward.hpp"

#include <utility>

#include "platform/stopwatch.hpp"

namespace shatterbox {

void FastForward::start(std::function<void()> then) {
    turn_ = documents_->turn();
    then_ = std::move(then);
    update();
}

void FastForward::when_scene_is_known(std::function<void()> task) {
    if (documents_->document().ticks_to_scene() > 0) {
        start(std::move(task));
    } else {
        task();
    }
}

void FastForward::update() {
    constexpr double kBudgetMs = 100;  // Of a frame.
    if (turn_ != documents_->turn()) {
        cancel();
    }
    if (!busy()) {
        return;
    }
    Document& document = documents_->document();
    const auto ticks_left = [&] {
        return then_ ? document.ticks_to_end() : document.session().ticks_to_start();
    };
    for (const Stopwatch spent; ticks_left() > 0 && spent.milliseconds() < kBudgetMs;) {
        document.advance();
    }
    document.shared_session()->take_events();  // Their dust would all rise at once.
    if (then_ && ticks_left() == 0) {
        std::exchange(then_, nullptr)();
    }
}

}  // namespace shatterbox
