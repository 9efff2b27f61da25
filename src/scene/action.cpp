#include "scene/action.hpp"

namespace shatterbox {

bool is_undoable(const Action& action) {
    if (const auto* change = std::get_if<EditAction>(&action)) {
        return !change->continues;
    }
    return !is_one_of<SetAction, DragAction, ReleaseAction, UndoAction>(action);
}

}  // namespace shatterbox
