#include "ui/modes/mode.hpp"

#include "ui/modes/challenge_mode.hpp"
#include "ui/modes/editor_mode.hpp"
#include "ui/modes/sandbox_mode.hpp"
#include "ui/modes/studio_mode.hpp"

namespace shatterbox {

void Mode::take_picture(const std::shared_ptr<const Sprite>& sprite, Vec2 point) {
    parts.documents->document().add_picture(sprite, point, parts.context->material);
    parts.context->select_newest();
}

void Mode::replace_picture(const std::string& object, const std::shared_ptr<const Sprite>& sprite) {
    parts.context->picked = {};
    shatterbox::replace_picture(parts.documents->document(), object, sprite);
}

Mode::Task Mode::editing_task() const {
    return [documents = parts.documents, fast_forward = parts.fast_forward] {
        fast_forward->when_scene_is_known([documents] { documents->edit_level(); });
    };
}

std::unique_ptr<Mode> make_mode(const ModeParts& parts) {
    const std::shared_ptr<Document>& document = parts.documents->shared_document();
    if (auto clip = std::dynamic_pointer_cast<StudioClip>(document)) {
        return std::make_unique<StudioMode>(parts, std::move(clip));
    }
    if (auto draft = std::dynamic_pointer_cast<LevelDraft>(document)) {
        if (draft->is_testing()) {
            return std::make_unique<TestMode>(parts, std::move(draft));
        }
        return std::make_unique<EditorMode>(parts, std::move(draft));
    }
    if (auto sandbox = std::dynamic_pointer_cast<Sandbox>(document)) {
        return std::make_unique<SandboxMode>(parts, std::move(sandbox));
    }
    return std::make_unique<ChallengeMode>(parts, Trial::Level);
}

}  // namespace shatterbox
