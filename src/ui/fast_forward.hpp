#pragma once

#include <functional>

#include "play/open_documents.hpp"

namespace shatterbox {

/// Takes a replay to its start, and when asked to its end, as fast as it can be simulated, while
/// the window stays alive.
class FastForward {
public:
    explicit FastForward(OpenDocuments& documents) : documents_(&documents) {}

    [[nodiscard]] bool busy() const {
        return then_ || documents_->document().session().ticks_to_start() > 0;
    }
    /// `then` is dropped if another document comes first.
    void start(std::function<void()> then);
    void cancel() { then_ = nullptr; }
    /// For a task that needs the scene built in a replay's file, and so its end. With any other
    /// document it runs at once.
    void when_scene_is_known(std::function<void()> task);

    /// Once a frame. It passes on what `then` throws.
    void update();

private:
    OpenDocuments* documents_;
    int turn_ = 0;
    std::function<void()> then_;
};

}  // namespace shatterbox
