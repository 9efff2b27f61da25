#include "scene/action.hpp"

namespace shatterbox {

bool is_undoable(const Action& action) {
    const auto continues = [](const auto& which) {
        if constexpr (requires { which.continues; }) {
            return which.continues;
        }
        return false;
    };
    return !std::visit(continues, action) &&
           !is_one_of<SetAction, DragAction, ReleaseAction, UndoAction, RedoAction>(action);
}

void set_continues(Action& action, bool continues) {
    std::visit(
        [&](auto& which) {
            if constexpr (requires { which.continues; }) {
                which.continues = continues;
            }
        },
        action);
}

const Settings* settings_of(const Action& action) {
    return std::visit(
        [](const auto& which) -> const Settings* {
            if constexpr (requires { which.settings; }) {
                return &which.settings;
            }
            return nullptr;
        },
        action);
}

std::optional<std::string> object_named_by(const Action& action) {
    return std::visit(
        [](const auto& which) -> std::optional<std::string> {
            if constexpr (requires { std::optional<std::string>(which.object); }) {
                return which.object;
            }
            return std::nullopt;
        },
        action);
}

}  // namespace shatterbox
