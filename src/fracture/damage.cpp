#include "fracture/damage.hpp"

#include <algorithm>
#include <ranges>

#include "fracture/crack_lines.hpp"

namespace shatterbox {
namespace {

/// Of each kind of mark. Beyond it the oldest are forgotten, so that no piece grows without end.
constexpr std::ptrdiff_t kMostMarks = 800;

template <class Mark>
auto newest(const std::vector<Mark>& marks) {
    return marks | std::views::drop(std::max<std::ptrdiff_t>(0, std::ssize(marks) - kMostMarks));
}

}  // namespace

double Damage::power() const {
    double sum = 0;
    for (const Dent& dent : dents) {
        sum += dent.power;
    }
    return sum;
}

std::vector<Polyline> Damage::paths() const {
    std::vector<Polyline> all(cracks.size());
    std::ranges::transform(cracks, all.begin(), &Crack::path);
    return all;
}

std::vector<Polyline> Damage::through_paths() const {
    std::vector<Polyline> through;
    for (const Crack& crack : cracks) {
        if (crack.is_through) {
            through.push_back(crack.path);
        }
    }
    return through;
}

double Damage::end() const {
    return cracks.empty() ? 0 : std::ranges::max_element(cracks, {}, &Crack::end)->end;
}

std::shared_ptr<const Damage> Damage::within(const RunMask& solid) const {
    const PixelBox box = box_of(solid);
    const auto gap_to = [&](Vec2 point) {
        return glm::distance(point, glm::clamp(point, Vec2(box.min), Vec2(box.max)));
    };
    Damage part;
    for (const Crack& crack : newest(cracks)) {
        for (Polyline& stretch : stretches_within(crack.path, solid, box)) {
            part.cracks.push_back({std::move(stretch), crack.is_through, crack.start, crack.end});
        }
    }
    std::ranges::copy_if(
        newest(bruises), std::back_inserter(part.bruises),
        [&](const Bruise& bruise) { return gap_to(bruise.centre) < bruise.radius; });
    std::ranges::copy_if(dents, std::back_inserter(part.dents), [&](const Dent& dent) {
        return dent.reach == kWholePiece || contains(solid, pixel_at(dent.centre));
    });
    return part.cracks.empty() && part.bruises.empty() && part.dents.empty()
               ? nullptr
               : std::make_shared<const Damage>(std::move(part));
}

std::vector<Tip> tips_of(const Damage& damage, const RunMask& solid) {
    const std::vector<Polyline> through = damage.through_paths();
    std::vector<Tip> tips;
    for (std::size_t index = 0; index < damage.cracks.size(); ++index) {
        Polyline path = damage.cracks[index].path;
        for (int end = 0; end < 2 && damage.cracks[index].is_through; ++end) {
            if (ends_freely(path, solid, through)) {
                tips.push_back({index, path});
            }
            std::ranges::reverse(path);
        }
    }
    return tips;
}

}  // namespace shatterbox
