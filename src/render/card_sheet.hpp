#pragma once

#include <glm/vec4.hpp>

#include "render/card.hpp"
#include "render/programs.hpp"
#include "render/vertex_stream.hpp"

namespace shatterbox {

/// One canvas with a card for each thing that has left the plane or is blurred. All of them are
/// then laid into the frame in any order with one call, whatever their pictures.
class CardSheet {
public:
    /// Gives each its place. They are drawn smaller if there is no room for them.
    void pack(std::span<Card> cards, Pixel frame_size);
    /// To be drawn on.
    [[nodiscard]] const Canvas& canvas() const { return sheet_; }

    /// Once all have been drawn.
    void blur(Programs& programs, std::span<const Card> cards);

    /// Queues a card. A glass one has a bend for each corner, in pixels, and mirrors a share z of
    /// the scene around a place xy.
    void add(const Card& card, const std::array<Vec2, 4>& bends = {}, Vec3 mirror = {});
    /// Lays what is queued on the canvas that is bound, through Card or CardBend.
    void lay(Programs& programs, Shader shader, Pixel size);
    int take_calls() { return stream_.take_calls(); }

private:
    /// As shaders/card.vert reads it.
    struct Vertex {
        glm::vec2 position;
        glm::vec2 on_sheet;
        glm::vec4 box;
        glm::vec2 shift;           ///< The trail of a blur, or the bend of glass.
        glm::vec3 radii_and_taps;  ///< The taps are negated where the disc outdoes the trail.
    };

    void draw(Programs& programs, Shader shader, const Canvas& source, Pixel size);

    VertexStream stream_{{4, 4, 2, 3}};
    Triangles<Vertex> queue_;
    Canvas sheet_{{1, 1}};
    Canvas sharp_{{1, 1}};  ///< A copy of the rows that are being blurred.
    int blurred_rows_ = 0;
};

}  // namespace shatterbox
