#pragma once

#include <string>
#include <vector>

namespace shatterbox {

/// Messages at the top right of the window, which go when clicked or after a while.
class Notices {
public:
    void add_error(std::string message);
    void draw();

    [[nodiscard]] bool empty() const { return notices_.empty(); }

private:
    struct Notice {
        std::string message;
        double seconds_left = 0;
    };

    std::vector<Notice> notices_;
};

}  // namespace shatterbox
