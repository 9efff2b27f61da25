#include "play/strike_forecast.hpp"

#include <algorithm>
#include <iterator>

#include "fracture/crack_lines.hpp"
#include "sim/shatter.hpp"

namespace shatterbox {

StrikeForecast forecast_strike(const Stage& stage, const Hit& hit, const Settings& settings) {
    using enum StrikeForecast::Fate;
    const Piece& piece = stage.pieces()[hit.piece];
    const std::optional<Strike> plan =
        settings[Setting::Power] > 0 ? plan_strike(stage, hit, settings) : std::nullopt;
    if (!plan) {
        return {};
    }
    StrikeForecast forecast{.fate = plan->slabs > 0 ? Holed : Broken,
                            .power_before = piece.damage ? piece.damage->power() : 0};
    forecast.power_after = std::min(1.0, forecast.power_before + settings[Setting::Power]);
    const std::vector<Crack>& cracks = plan->damage.cracks;
    for (std::size_t i = piece.damage ? piece.damage->cracks.size() : 0; i < cracks.size(); ++i) {
        std::ranges::move(stretches_within(cracks[i].path, piece.shape->solid, piece.shape->box),
                          std::back_inserter(forecast.new_cracks));
    }
    if (plan->only_cracks) {
        forecast.fate = Cracked;
        return forecast;
    }
    forecast.borders =
        trace_borders(plan->partition.map, stage.object_of(piece).shape_detail(settings).edges);
    for (const Run& run : plan->partition.map) {
        if (plan->slabs > 0 && run.label >= plan->slabs) {
            append_run(forecast.knocked_out, {run.y, run.x0, run.x1});
        }
    }
    return forecast;
}

}  // namespace shatterbox
