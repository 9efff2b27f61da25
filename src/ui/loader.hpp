#pragma once

#include <deque>
#include <functional>
#include <future>
#include <string>
#include "ui/widgets/notices.hpp"

namespace shatterbox {

/// Opens files on another thread, one at a time and in order, so that the window stays alive.
class Loader {
public:
    /// What is left to do on the window's thread.
    using Finish = std::function<void()>;

    /// `load` must touch nothing that the window does.
    void add(std::string name, std::function<Finish()> load);
    [[nodiscard]] bool busy() const { return !jobs_.empty(); }

    /// Finishes what has loaded. What either step throws becomes a notice.
    void update(Notices& notices);
    /// A card that says what is loading.
    void draw() const;

private:
    struct Job {
        std::string name;
        std::function<Finish()> load;
        std::future<Finish> result{};
    };

    std::deque<Job> jobs_;
};

}  // namespace shatterbox
