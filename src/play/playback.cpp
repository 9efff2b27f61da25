#include "play/playback.hpp"

#include <utility>

namespace shatterbox {

Playback::Playback(Scene scene, const Settings& sliders, Session::Start start)
    : shown_(std::make_shared<Session>(std::move(scene), sliders, start)) {
    if (shown_->scene().is_replay && start == Session::Start::Playing) {
        recorded_ticks_ = shown_->scene().ticks;
    }
}

void Playback::advance() {
    shown_->advance();
    take_over_if_at_end();
}

void Playback::take_over_if_at_end() {
    if (game_ && !game_->referee() && shown_->stage().tick() >= game_end_) {
        shown_->take_over_from(*std::exchange(game_, nullptr));
        replay_start_ = script_start_;
    }
}

void Playback::show_replay(Session replay, int end) {
    game_ = game_ ? game_ : shown_;
    game_end_ = end;
    shown_ = std::make_shared<Session>(std::move(replay));
    replay_start_ = shown_->stage().tick() + shown_->ticks_to_start();
    take_over_if_at_end();
}

void Playback::replay() {
    show_replay(shown_->replay(), game().stage().tick());
}

void Playback::rewind(int tick) {
    show_replay(game().rewound(tick), tick);
}

void Playback::note_script_start() {
    replay_start_ = script_start_ = shown_->stage().tick();
}

bool Playback::move_sliders(const Settings& changes) {
    if (!shown_->act(SetAction{changes, SettingRank::Override})) {
        return false;
    }
    if (game_) {
        game_->move_sliders(changes);
    }
    return true;
}

}  // namespace shatterbox
