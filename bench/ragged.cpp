#include "support/ragged.hpp"

#include <fmt/core.h>

#include "measure.hpp"
#include "plain_box2d.hpp"
#include "play/layout.hpp"
#include "play/session.hpp"
#include "support/scenes.hpp"

namespace shatterbox {

Comparisons measure_ragged_ticks() {
    const double peer = median(plain_pentagon_steps_ms(2000));
    Comparisons rows;
    for (const RaggedKind& kind : ragged_kinds()) {
        for (const int side : {512, 1024, 2048}) {
            Session session(scene_of_sprites({sprite_of(kind.draw(side))}),
                            {{Setting::Material, material_named("ceramic")}});
            session.act(ShatterAction{point_on(session.stage().pieces()[0])});
            rows.push_back({fmt::format("99th-percentile tick, {} at {}", kind.name, side),
                            percentile_99(ticks_ms(session, kBusyTicks)),
                            "Plain Box2D, 2,000 pentagons", peer, Target::TimesCostAtMost, 2});
        }
    }
    return rows;
}

}  // namespace shatterbox
