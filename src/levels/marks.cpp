#include "levels/marks.hpp"

namespace shatterbox {

std::vector<Label> object_labels(const Stage& stage) {
    std::vector<Label> labels;
    for (int index = 0; index < std::ssize(stage.objects()); ++index) {
        const Object& object = stage.objects()[index];
        if (object.deleted || object.definition().label.empty()) {
            continue;
        }
        const std::optional<std::size_t> whole = stage.find_whole(index);
        const Placed shown{
            index,
            object.whole(),
            {},
            whole ? stage.pieces()[*whole].placement : object.definition().placement(),
            {}};
        const Bounds box = shown.world_bounds();
        labels.push_back({object.definition().label, {box.centre().x, box.min.y}, {0.5, -0.3}});
    }
    return labels;
}

}  // namespace shatterbox
