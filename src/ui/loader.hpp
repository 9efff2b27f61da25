#pragma once

#include <deque>
#include <functional>
#include <list>
#include <optional>
#include <stop_token>
#include <string>

#include "platform/background.hpp"
#include "ui/widgets/notices.hpp"

namespace shatterbox {

/// Opens files on another thread, one at a time and in order, so that the window stays alive.
class Loader {
public:
    /// What is left to do on the window's thread.
    using Finish = std::function<void()>;
    /// It must touch nothing that the window does, and may give up once it is asked to stop.
    using Load = std::function<Finish(const std::stop_token&)>;

    void add(std::string name, Load load);
    [[nodiscard]] bool busy() const { return !jobs_.empty(); }
    /// Finishes what has loaded. What either step throws becomes a notice.
    void update(Notices& notices);
    /// Drops all that is still to be loaded, without waiting for it.
    void cancel();
    /// Draws a card that says what is loading, with a button to cancel it.
    void draw();

private:
    struct Job {
        std::string name;
        Load load;
        std::optional<Cancellable<Finish>> running{};
    };

    std::deque<Job> jobs_;
    std::list<Cancellable<Finish>> stopping_;  ///< These were cancelled, and have yet to end.
};

}  // namespace shatterbox
