#include "render/card_sheet.hpp"

#include <algorithm>

#include "geometry/polygon.hpp"

namespace shatterbox {
namespace {

constexpr double kMostFramesOfArea = 6;
constexpr int kLeastSheetSide = 1024;
constexpr int kRowsAtATime = 64;

struct Shelved {
    std::vector<Pixel> corners;
    int rows = 0;
    int blurred_rows = 0;
    bool fits = true;
};

/// The blurred ones come first, and then the taller.
Shelved shelve(std::span<const Card> cards, int width) {
    std::vector<std::tuple<bool, int, std::size_t>> order;
    order.reserve(cards.size());
    for (std::size_t i = 0; i < cards.size(); ++i) {
        order.emplace_back(cards[i].taps == 0, -cards[i].box.size().y, i);
    }
    std::ranges::sort(order);
    Shelved shelved{std::vector<Pixel>(cards.size())};
    Pixel next(0);
    for (const auto& [is_sharp, lowness, index] : order) {
        const Pixel size = cards[index].box.size();
        next = next.x + size.x > width ? Pixel(0, shelved.rows) : next;
        shelved.corners[index] = next;
        shelved.rows = std::max(shelved.rows, next.y + size.y);
        shelved.blurred_rows = is_sharp ? shelved.blurred_rows : shelved.rows;
        shelved.fits = shelved.fits && size.x <= width;
        next.x += size.x;
    }
    return shelved;
}

/// Clearing is paid for by the pixel, so a canvas is kept only while it is not much too large.
const Canvas& with_rows(Canvas& canvas, int width, int rows, int most_rows) {
    const Pixel size = canvas.size();
    if (size.x != width || size.y < rows || size.y > 3 * rows / 2 + 2 * kRowsAtATime) {
        canvas = Canvas({width, std::min(most_rows, rows + rows / 8 + kRowsAtATime)},
                        Canvas::Holds::ColourAndGlare);
    }
    return canvas;
}

}  // namespace

void CardSheet::pack(std::span<Card> cards, Pixel frame_size) {
    constexpr double kShrinking = 0.75;
    constexpr int kMostShrinks = 24;
    const int limit = gl_integer(GL_MAX_TEXTURE_SIZE);
    const int width = std::min(
        limit,
        std::max(kLeastSheetSide, static_cast<int>(glm::length(Vec2(frame_size))) + kRowsAtATime));
    const auto wanted_rows = static_cast<int>(
        std::max(2.0 * width, kMostFramesOfArea * frame_size.x * frame_size.y / width));
    const std::vector<Card> unshrunk(cards.begin(), cards.end());
    Shelved shelved = shelve(cards, width);
    // Only the large ones shrink, since they are what fills the sheet.
    for (int round = 1;
         round <= kMostShrinks && (!shelved.fits || shelved.rows > std::min(limit, wanted_rows));
         ++round) {
        const double share = std::pow(kShrinking, round);
        for (std::size_t i = 0; i < cards.size(); ++i) {
            const Pixel size = unshrunk[i].box.size();
            if (const double own = share * width / (2.0 * std::max(size.x, size.y));
                own < kShrinking) {
                (cards[i] = unshrunk[i]).shrink(std::max(own, share));
            }
        }
        shelved = shelve(cards, width);
    }
    for (std::size_t i = 0; i < cards.size(); ++i) {
        cards[i].move_to(shelved.corners[i]);
    }
    blurred_rows_ = shelved.blurred_rows;
    with_rows(sheet_, width, std::min(limit, shelved.rows), limit);
}

void CardSheet::blur(Programs& programs, std::span<const Card> cards) {
    if (blurred_rows_ == 0) {
        return;
    }
    const Canvas& sheet = canvas();
    const PixelBox rows{{0, 0}, glm::min(sheet.size(), Pixel(sheet.size().x, blurred_rows_))};
    const Canvas& sharp = with_rows(sharp_, rows.max.x, rows.max.y, sheet.size().y);
    sheet.copy_to(sharp, rows);
    sheet.copy_glare_to(sharp, rows);
    for (const Card& card : cards) {
        if (card.taps == 0) {
            continue;
        }
        const Affine& map = card.from_frame;
        const Vec2 radii = card.blur.radius * Vec2(glm::length(Vec2(map.x_axis.x, map.y_axis.x)),
                                                   glm::length(Vec2(map.x_axis.y, map.y_axis.y)));
        const bool is_mostly_disc =
            card.blur.radius > glm::length(card.blur.trail(bounds_of(card.corners).centre())) / 2;
        // The outermost texels stay clear.
        for (const Vec2 corner : box_ring(card.box.min + 1, card.box.max - 1)) {
            queue_.vertices.push_back({corner,
                                       corner,
                                       {card.box.min, card.box.max},
                                       map(card.blur.trail(map.unapply(corner))) - map.origin,
                                       {radii, is_mostly_disc ? -card.taps : card.taps}});
        }
        queue_.close(4);
    }
    sheet.bind();
    glDisable(GL_BLEND);
    draw(programs, Shader::CardBlur, sharp, sheet.size());
}

void CardSheet::add(const Card& card, const std::array<Vec2, 4>& bends, Vec3 mirror) {
    for (std::size_t i = 0; i < bends.size(); ++i) {
        queue_.vertices.push_back({card.corners[i],
                                   card.from_frame(card.corners[i]),
                                   {card.box.min, card.box.max},
                                   bends[i],
                                   mirror});
    }
    queue_.close(4);
}

void CardSheet::lay(Programs& programs, Shader shader, Pixel size) {
    if (!queue_.empty()) {
        blend_over();
        draw(programs, shader, canvas(), size);
    }
}

void CardSheet::draw(Programs& programs, Shader shader, const Canvas& source, Pixel size) {
    const Program& program = programs.use(shader);
    program.set("view_size", Vec2(size));
    program.set("sheet_size", Vec2(source.size()));
    source.bind_as_texture(kImageUnit);
    source.bind_glare_as_texture(kGlareUnit);
    stream_.draw(queue_);
    queue_.clear();
}

}  // namespace shatterbox
