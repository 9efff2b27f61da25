#include "sim/shatter.hpp"

#include <utility>

namespace shatterbox {
namespace {

/// One strike and its later generations. Only the last generation gets bodies.
class Cascade {
public:
    Cascade(Stage& stage, const Object& object, const Settings& settings)
        : stage_(&stage),
          strike_settings_(object.strike_settings(settings)),
          detail_(object.shape_detail(settings)),
          burst_(object.resolve(settings)[Setting::Burst]) {}

    void break_piece(const Piece& parent, Pixel pixel, int generations) {
        Strike result = strike(parent.shape->solid, pixel, strike_settings_);
        Division division = divide_shape(*parent.shape, result.partition, detail_);
        const auto cracks = std::make_shared<const RunMask>(std::move(result.cracks));
        const auto burst_part = [&](Shape shape) {
            Placed part = parent.part(std::move(shape));
            part.motion.velocity +=
                unit_or_zero(part.motion.position - parent.placement(centre_of(pixel))) * burst_;
            return part;
        };
        if (division.dust) {
            stage_->add_dust({burst_part(std::move(*division.dust))});
        }
        for (Shape& shape : division.shards) {
            Piece shard{burst_part(std::move(shape))};
            shard.depth = parent.depth + 1;
            shard.cracks = cracks;
            if (generations > 1) {
                break_piece(shard, nearest_pixel(shard.shape->solid, shard.shape->moments.centroid),
                            generations - 1);
            } else {
                shards_.push_back(std::move(shard));
            }
        }
    }

    std::vector<Piece> take_shards() { return std::move(shards_); }

private:
    Stage* stage_;
    StrikeSettings strike_settings_;
    ShapeDetail detail_;
    double burst_;
    std::vector<Piece> shards_;
};

}  // namespace

std::optional<Strike> plan_strike(const Stage& stage, const Hit& hit, const Settings& settings) {
    const Piece& piece = stage.pieces()[hit.piece];
    const Object& object = stage.object_of(piece);
    if (!object.material().breakable) {
        return std::nullopt;
    }
    return strike(piece.shape->solid, hit.pixel, object.strike_settings(settings));
}

void shatter(Stage& stage, const Hit& hit, int depth, const Settings& settings) {
    const Piece& piece = stage.pieces()[hit.piece];
    const Object& object = stage.object_of(piece);
    if (object.material().breakable) {
        Cascade cascade(stage, object, settings);
        cascade.break_piece(piece, hit.pixel, depth);
        stage.replace(hit.piece, cascade.take_shards());
    }
}

}  // namespace shatterbox
