#include "formats/sprite_file.hpp"
#include "levels/level.hpp"
#include "ui/tools/tool.hpp"
#include "ui/widgets/drawing.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

class ThrowTool : public Tool {
public:
    void use(ToolContext& context, const Pointer& pointer) override {
        constexpr double kSpeedPerMetre = 5;
        ThrowAction ball = context.rules.plain ? ThrowAction{throw_.ball} : throw_;
        const bool aiming = pointer.held || pointer.released;
        const Vec2 clear_of_walls(ball.radius);
        const Vec2 pull = aiming ? pointer.world - pointer.press_world : Vec2(0);
        const Bounds reach = context.rules.reach;
        ball.from = glm::min(glm::max(aiming ? pointer.press_world : pointer.world, clear_of_walls),
                             context.stage().arena() * Vec2(1, 2) - clear_of_walls);
        ball.from = glm::clamp(ball.from, reach.min, reach.max);
        ball.velocity =
            unit_or_zero(pull) * std::min(kMaxThrowSpeed, glm::length(pull) * kSpeedPerMetre);
        if (pointer.released) {
            context.act(ball);
        } else if (pointer.over_world || aiming) {
            draw_flight(ball, pointer.view, context.stage().settings()[Setting::Gravity], aiming);
        }
    }

    void draw_options(ToolContext& /*context*/) override {
        number_control("Radius", throw_.radius, {0.1, 1}, "%.2f m", "The size of the ball.");
        number_control("Mass", throw_.mass, {0.5, 100}, "%.1f kg",
                       "A heavier ball breaks more, and carries on further.");
    }

private:
    static void draw_flight(const ThrowAction& ball, const View& view, double gravity,
                            bool aiming) {
        constexpr int kDots = 22;
        constexpr double kSecondsApart = 0.03;
        draw_disc(view.world_to_screen()(ball.from), ball.radius * view.pixels_per_metre, kText);
        for (int dot = 1; aiming && dot <= kDots; ++dot) {
            const double time = dot * kSecondsApart;
            const Vec2 at = ball.from + ball.velocity * time - Vec2(0, gravity * time * time / 2);
            for (const auto& [radius, colour] : {std::pair(0.32F, kInk), {0.22F, kAccent}}) {
                ImGui::GetBackgroundDrawList()->AddCircleFilled(
                    to_imgui(view.world_to_screen()(at)), em(radius),
                    to_imgui(with_alpha(colour, 255 - 7 * dot)));
            }
        }
    }

    ThrowAction throw_{load_sprite(std::string(kBallSprite))};
};

class GrabTool : public Tool {
public:
    void use(ToolContext& context, const Pointer& pointer) override {
        if (!pointer.held) {
            highlight_hit(context, pointer, kAccent);
        }
        if (pointer.pressed && pointer.hit) {
            context.act(GrabAction{pointer.target});
        } else if (pointer.held && pointer.world != last_) {
            context.act(DragAction{pointer.world});
        } else if (pointer.released) {
            context.act(ReleaseAction{});
        }
        last_ = pointer.world;
    }

private:
    Vec2 last_{};
};

}  // namespace

std::unique_ptr<Tool> make_throw_tool() {
    return std::make_unique<ThrowTool>();
}

std::unique_ptr<Tool> make_grab_tool() {
    return std::make_unique<GrabTool>();
}

}  // namespace shatterbox
