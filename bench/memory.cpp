#include <malloc.h>

#include "measure.hpp"
#include "play/layout.hpp"
#include "play/session.hpp"

namespace shatterbox {
namespace {

double heap_megabytes() {
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

}  // namespace

Comparisons measure_memory() {
    Session session(scene_of_sprites({opaque_sprite({4096, 4096})}), {});
    const double loaded = heap_megabytes();
    Random random(1);
    for (int click = 0; click < 1000; ++click) {
        const auto pieces = session.stage().pieces();
        const Piece* target = &pieces[random.below(static_cast<int>(pieces.size()))];
        for (int tries = 0; tries < 4; ++tries) {  // A player's clicks favour the larger shards.
            const Piece& other = pieces[random.below(static_cast<int>(pieces.size()))];
            target = other.shape->moments.area > target->shape->moments.area ? &other : target;
        }
        session.act(ShatterAction{target->placement(
            centre_of(nearest_pixel(target->shape->solid, target->shape->moments.centroid)))});
        session.advance();
        session.take_events();
    }
    return {{"Heap after 1,000 clicks on a 4096 image", heap_megabytes(), "After loading it",
             loaded, Target::TimesCostAtMost, 1.2, "MB"}};
}

}  // namespace shatterbox
