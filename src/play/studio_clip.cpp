#include "play/studio_clip.hpp"

#include <string>
#include <utility>
#include <vector>

#include "play/sliders.hpp"
#include "scene/scene_contents.hpp"

namespace shatterbox {
namespace {

std::shared_ptr<const Scene> for_the_studio(Scene scene, const Settings& sliders) {
    if (scene.in_studio) {
        yield_strikes_to(sliders, scene);
    }
    write_in(sliders, scene);
    scene.in_studio = true;
    return std::make_shared<const Scene>(std::move(scene));
}

/// Names the scene's pictures. All text counts as one picture, whatever its words.
std::vector<std::string> subject_of(const Scene& scene) {
    std::vector<std::string> sources;
    sources.reserve(scene.objects.size());
    for (const SceneObject& object : scene.objects) {
        sources.emplace_back(object.sprite->is_text() ? kTextPrefix : object.sprite->source());
    }
    return sources;
}

}  // namespace

StudioClip::StudioClip(Scene scene, const Settings& sliders, Origin origin,
                       std::shared_ptr<const Checkpoint> checkpoint)
    : Document({for_the_studio(std::move(scene), sliders)}, std::move(origin),
               Session::Start::BeforeAnyAction),
      first_(history().current().scene),
      checkpoint_(std::move(checkpoint)) {}

std::shared_ptr<const Checkpoint> StudioClip::checkpoint() const {
    return checkpoint_ && plays_alike(*first_, arranged()) ? checkpoint_ : nullptr;
}

void StudioClip::show(const Revision& before) {
    // A clip of another picture is a new scene, which Save must not write over the old one.
    const bool was_relinked = missing_pictures(arranged()) != missing_pictures(*before.scene);
    if (!was_relinked && subject_of(arranged()) != subject_of(*before.scene)) {
        set_origin({kName});
    }
    if (arranged().objects != session().scene().objects) {
        start(arranged(), {}, Session::Start::BeforeAnyAction);
    }
}

bool plays_alike(Scene a, Scene b) {
    const bool is_same_take = *a.shot.cues == *b.shot.cues && *a.shot.solution == *b.shot.solution;
    // A pane is cut to fit the frame.
    const auto pane_of = [](const Shot& shot) {
        return *shot.pane
                   ? std::optional(std::tuple(*shot.size, *shot.fit, *shot.zoom, *shot.offset,
                                              *shot.format, shot.background->kind))
                   : std::nullopt;
    };
    const bool is_same_pane = pane_of(a.shot) == pane_of(b.shot);
    a.shot = b.shot = {};
    return is_same_take && is_same_pane && a == b;
}

}  // namespace shatterbox
