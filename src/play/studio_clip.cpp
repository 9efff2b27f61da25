#include "play/studio_clip.hpp"

#include <algorithm>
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

/// A clip that only gains, loses or changes some of its layers is still the same clip.
bool shares_a_picture(const Scene& a, const Scene& b) {
    const std::vector<std::string> first = subject_of(a);
    const std::vector<std::string> second = subject_of(b);
    return a.is_layered || b.is_layered ? std::ranges::find_first_of(first, second) != first.end()
                                        : first == second;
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
    if (!was_relinked && !shares_a_picture(arranged(), *before.scene)) {
        set_origin({kName});
    }
    if (arranged().objects != session().scene().objects) {
        start(arranged(), {}, Session::Start::BeforeAnyAction);
    }
}

bool plays_alike(Scene a, Scene b) {
    const bool is_same_take = *a.shot.cues == *b.shot.cues && *a.shot.solution == *b.shot.solution;
    // A pane or a fill is cut to fit the frame.
    const auto pane_of = [](const Shot& shot) {
        return *shot.pane || *shot.fill
                   ? std::optional(std::tuple(*shot.size, *shot.fit, *shot.zoom, *shot.offset,
                                              *shot.format, *shot.background, *shot.pane,
                                              *shot.fill, *shot.text_height))
                   : std::nullopt;
    };
    const bool is_same_pane = pane_of(a.shot) == pane_of(b.shot);
    for (Scene* scene : {&a, &b}) {
        if (!*scene->shot.fill && !scene->is_replay) {  // What stays whole is not played.
            std::erase_if(scene->objects, [](const SceneObject& object) {
                return object.role != LayerRole::Breaks;
            });
        }
    }
    a.shot = b.shot = {};
    return is_same_take && is_same_pane && a == b;
}

}  // namespace shatterbox
