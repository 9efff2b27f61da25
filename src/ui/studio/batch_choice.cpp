#include "ui/studio/batch_choice.hpp"

#include <algorithm>

#include "record/layers.hpp"

namespace shatterbox {

// One that has the mark comes first, and then the selected one.
std::optional<std::size_t> BatchChoice::text_layer() const {
    const std::vector<SceneObject>& layers = director_->scene().objects;
    if (!director_->has_composition()) {
        return std::nullopt;
    }
    const auto rank = [&](const SceneObject& layer) {
        return std::tuple(layer.sprite->is_text(), has_line_mark(layer),
                          &layer == &layers[director_->layer()]);
    };
    const auto best = std::ranges::max_element(layers, {}, rank);
    return best->sprite->is_text() ? std::optional<std::size_t>(best - layers.begin())
                                   : std::nullopt;
}

void BatchChoice::make(const std::filesystem::path& list,
                       std::function<void(std::shared_ptr<const Batch>)> use) const {
    files_->load_for_document(
        list.string(), [list, use = std::move(use), take = director_->take(),
                        layer = text_layer().value_or(0)](const std::stop_token& stop) {
            const auto batch = std::make_shared<const Batch>(
                Take{with_line_mark(take.scene, layer)}, list, Batch::Height::AtMostItsOwn, stop);
            return [use, batch] { use(batch); };
        });
}

void BatchChoice::choose(std::function<void()> then) {
    const auto use = [this, then = std::move(then)](std::shared_ptr<const Batch> batch) {
        const Scene& pattern = batch->pattern().scene;
        if (const std::optional<std::size_t> layer = text_layer();
            layer && *layer < pattern.objects.size()) {
            Scene shown = director_->scene();
            if (const std::optional<std::size_t> longest = batch->longest();
                longest && !has_line_mark(shown.objects[*layer])) {
                shown = with_layer_picture(std::move(shown), *layer,
                                           batch->take(*longest).scene.objects[*layer].sprite);
            }
            director_->revise(
                with_letter_height(std::move(shown), *layer, letter_height_of(pattern, *layer)));
            batch_ = std::move(batch);
            then();
        }
    };
    files_->choose_file("Choose a text file with one name on each line", {".txt", ".csv", ".tsv"},
                        [this, use](const std::filesystem::path& list) { make(list, use); });
}

void BatchChoice::render(Takes& takes, const std::filesystem::path& pattern, bool replaces) const {
    make(batch_->list(), [&takes, pattern, replaces](const std::shared_ptr<const Batch>& batch) {
        takes.render(batch, pattern, replaces);
    });
}

}  // namespace shatterbox
