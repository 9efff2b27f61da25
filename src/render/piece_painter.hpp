#pragma once

#include "render/card_sheet.hpp"
#include "render/shard_painter.hpp"
#include "render/sprite_batch.hpp"

namespace shatterbox {

/// Where a card goes among the plane and the two layers of dust, from the back.
enum class Tier : std::uint8_t { FarBehind, Behind, InPlane, InFront, FarInFront };

/// A colour for each number, far in hue from those of the numbers beside it.
Rgba distinct_colour(int number, std::uint8_t alpha);

/// Decides how each piece and fragment of one frame is drawn, and paints it so. What lies sharp in
/// the plane goes straight into the frame, and all else gets a card.
class PiecePainter {
public:
    PiecePainter(const Frame& frame, const Viewpoint& viewpoint, const DrawOptions& options,
                 EdgeCache& edges);

    /// Of all that is not too near the eye, whether it is in view or not.
    [[nodiscard]] std::span<const Appearance> pieces() const { return pieces_; }
    [[nodiscard]] std::span<const Card> cards() const { return cards_; }
    /// In pixels: around all that is lit.
    [[nodiscard]] const Bounds& lit_bounds() const { return lit_bounds_; }

    void paint(SpriteBatch& sprites, ShardBatch& shards, CardSheet& sheet);

    /// Queues the cards of one tier, in their order.
    void queue(CardSheet& sheet, Tier tier) const;
    /// Queues those of glass in these tiers, with their bends. It gives the pixels that they show.
    Bounds queue_glass(CardSheet& sheet, Tier first, Tier last) const;

private:
    /// What is on a card: one of the two.
    struct Subject {
        Tier tier = Tier::InPlane;
        const Appearance* piece = nullptr;
        const Frame::Fragment* fragment = nullptr;
    };

    [[nodiscard]] Blur blur_of(const Appearance& shown) const;
    [[nodiscard]] std::optional<Card> card_of(const Appearance& shown,
                                              std::span<const Vec2> pixels) const;
    void plan_pieces();
    void plan_fragments();

    const Frame* frame_;
    const Viewpoint* viewpoint_;
    const DrawOptions* options_;
    std::vector<Appearance> pieces_;
    std::vector<const Appearance*> in_plane_;
    std::vector<Card> cards_;  ///< Within a tier, in the order of drawing.
    std::vector<Subject> subjects_;
    Bounds lit_bounds_;
};

}  // namespace shatterbox
