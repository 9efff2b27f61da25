#include "ui/tools/tool_context.hpp"

#include <algorithm>

namespace shatterbox {

std::optional<int> ToolContext::selection() const {
    if (const std::optional<int> named = stage().find_object(selected_)) {
        return named;
    }
    const auto first = std::ranges::find(stage().objects(), false, &Object::deleted);
    return first == stage().objects().end()
               ? std::nullopt
               : std::optional(static_cast<int>(first - stage().objects().begin()));
}

bool ToolContext::act(Action action) {
    if (rewinds(action)) {
        picked.joints.clear();  // Others may take their places.
    }
    return documents_->document().act(std::move(action));
}

void ToolContext::switch_branch() {
    picked = {};
    documents_->document().switch_branch();
}

void ToolContext::revise(Level level, bool continues) {
    Scene scene = draft();
    scene.level = std::make_shared<const Level>(std::move(level));
    revise(std::move(scene), continues);
}

void ToolContext::paste(const Clipping& clipping, Vec2 offset) {
    picked = shatterbox::paste(documents_->document(), clipping, offset);
    select_newest();
}

const std::string& ToolContext::select(const Hit& hit) {
    return selected_ = stage().object_of(stage().pieces()[hit.piece]).definition().name;
}

}  // namespace shatterbox
