#pragma once

#include <cstddef>
#include <map>
#include <memory>

#include "scene/scene.hpp"

namespace shatterbox {

/// One state of what the user has made. It never changes, so its copies share the scene.
struct Revision {
    std::shared_ptr<const Scene> scene;
    Settings sliders{};  ///< The settings that the user has moved, which outrank the scene's own.

    bool operator==(const Revision&) const = default;
};

/// Every revision of a document, for undo and redo. A change made after an undo starts a new
/// branch, and the branch that was undone can still be reached.
class History {
public:
    explicit History(Revision first);

    [[nodiscard]] const Revision& current() const { return steps_.at(current_).revision; }
    /// A number that names the current revision. No two steps have the same one.
    [[nodiscard]] int step() const { return current_; }

    /// Makes `next` the current revision, unless it is that already. If it `continues` the change
    /// that was added last, it takes that one's place, so that a whole drag is undone at once.
    void add(Revision next, bool continues);

    // Each of these returns false if there is nowhere to go.
    bool undo();
    bool redo();
    /// Goes to the end of the next older branch, and from the oldest round to the newest.
    bool switch_branch();
    [[nodiscard]] bool has_other_branch() const { return end_of_other_branch() != kNone; }

private:
    static constexpr int kNone = -1;

    struct Step {
        Revision revision;
        int undo = kNone;
        int redo = kNone;  ///< The branch that was last followed from here.
        std::size_t weight = 0;
    };

    [[nodiscard]] int end_of_other_branch() const;
    bool go_to(int step);
    void forget_oldest();

    std::map<int, Step> steps_;
    int current_ = 0;
    int newest_ = 0;
    bool is_open_ = false;  ///< The current step was added last, and so may be continued.
    std::size_t weight_ = 0;
};

}  // namespace shatterbox
