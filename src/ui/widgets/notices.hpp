#pragma once

#include <functional>
#include <string>
#include <vector>

namespace shatterbox {

/// Messages at the top right of the window, which go when clicked or after a while.
class Notices {
public:
    void add_error(std::string message) { add(std::move(message), true); }
    void add_news(std::string message) { add(std::move(message), false); }

    /// Runs the task, and shows what it throws as an error.
    void attempt(const std::function<void()>& task);

    /// `standing_error` is shown too, for as long as it is given. They stay below `top`.
    void draw(const std::string& standing_error, float top);

    [[nodiscard]] bool empty() const { return notices_.empty(); }

private:
    struct Notice {
        std::string message;
        bool is_error = false;
        double seconds_left = 0;
    };

    void add(std::string message, bool is_error);

    std::vector<Notice> notices_;
};

}  // namespace shatterbox
