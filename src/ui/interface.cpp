#include "ui/interface.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include <memory>
#include <utility>

#include "ui/commands.hpp"
#include "ui/goal_display.hpp"
#include "ui/level_panel.hpp"
#include "ui/menus.hpp"
#include "ui/panel.hpp"
#include "ui/theme.hpp"
#include "ui/widgets.hpp"

namespace shatterbox {
namespace {

/// SDL reports no mouse motion while a file is dragged over the window.
Vec2 drop_point(const SDL_DropEvent& drop) {
    Pixel mouse{};
    Pixel window{};
    SDL_GetGlobalMouseState(&mouse.x, &mouse.y);
    SDL_GetWindowPosition(SDL_GetWindowFromID(drop.windowID), &window.x, &window.y);
    return {mouse - window};
}

/// The number row counts by position, since some layouts need Shift for its digits.
bool is_tool_key(const SDL_Keysym& key, char tool_key) {
    const bool on_number_row = key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_0;
    return on_number_row ? '0' + (key.scancode - SDL_SCANCODE_1 + 1) % 10 == tool_key
                         : key.sym == SDL_tolower(tool_key);
}

}  // namespace

Bounds Interface::free_area() const {
    const Vec2 window(bench_->window->size_in_points());
    return {glm::min(free_corner_, window * 0.7), window};
}

View Interface::view() const {
    return bench_->camera.view(bench_->stage().arena(), free_area().max, free_area());
}

void Interface::handle(const SDL_Event& event) {
    if (event.type == SDL_KEYDOWN) {
        press(event.key.keysym, event.key.repeat != 0);
    } else if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) {
        const std::unique_ptr<char, decltype(&SDL_free)> file(event.drop.file, SDL_free);
        if (event.type == SDL_DROPFILE) {
            bench_->notices.attempt([&] {
                bench_->open(file.get(), view().world_to_screen().unapply(drop_point(event.drop)));
            });
        }
    }
}

void Interface::press(const SDL_Keysym& key, bool repeat) {
    if (key.sym == SDLK_ESCAPE) {
        bench_->file_dialog.close();
        bench_->keys_visible = false;
        bench_->levels_visible = false;
        bench_->ui_visible = true;
    }
    if (ImGui::GetIO().WantTextInput || bench_->file_dialog.visible()) {
        return;
    }
    const Shortcut pressed{key.sym, (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0,
                           (key.mod & KMOD_SHIFT) != 0};
    for (const UiCommand& command : ui_commands()) {
        if (command.shortcut.key != 0 && command.shortcut == pressed &&
            (command.repeats || !repeat)) {
            run_command(command, *bench_);
        }
    }
    for (std::size_t i = 0; i < tools_.size(); ++i) {
        if (!pressed.control && is_tool_key(key, tools_[i].tool->info().key) &&
            is_usable(*bench_, i)) {
            bench_->tool = i;
        }
    }
}

void Interface::move_camera() {
    constexpr double kZoomPerNotch = 1.2;
    const ImGuiIO& io = ImGui::GetIO();
    if (io.WantCaptureMouse || !ImGui::IsMousePosValid()) {
        return;
    }
    for (const ImGuiMouseButton button : {ImGuiMouseButton_Right, ImGuiMouseButton_Middle}) {
        if (ImGui::IsMouseDown(button) && !ImGui::IsMouseClicked(button)) {
            bench_->camera.pan(view(), from_imgui(io.MouseDelta));
        }
    }
    if (io.MouseWheel != 0) {
        bench_->camera.zoom(view(), from_imgui(io.MousePos),
                            std::pow(kZoomPerNotch, io.MouseWheel));
    }
}

Pointer Interface::read_pointer() {
    Pointer pointer{view()};
    const bool has_mouse = ImGui::IsMousePosValid();
    pointer.screen = has_mouse ? from_imgui(ImGui::GetMousePos()) : Vec2(-1);
    pointer.world = glm::clamp(pointer.view.world_to_screen().unapply(pointer.screen + 0.5),
                               -kWorldReach, kWorldReach);
    pointer.over_world = has_mouse && !ImGui::GetIO().WantCaptureMouse;
    pointer.pressed = pointer.over_world && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    if (pointer.pressed) {
        held_tool_ = bench_->tool;
        press_world_ = pointer.world;
    }
    pointer.held = held_tool_ && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    pointer.released = held_tool_ && !pointer.held;
    pointer.press_world = press_world_;
    if (pointer.over_world) {
        pointer.hit = bench_->stage().hit_test(pointer.world, bench_->pacer.progress());
    }
    if (pointer.hit) {
        pointer.target =
            bench_->stage().pieces()[pointer.hit->piece].placement(centre_of(pointer.hit->pixel));
    }
    return pointer;
}

void Interface::use_tool() {
    const Pointer pointer = read_pointer();
    const ToolSlot& slot = tools_[held_tool_.value_or(bench_->tool)];
    // Only a mouse at rest selects, so that crossing an object on the way to the panel does not.
    const bool resting =
        from_imgui(ImGui::GetIO().MouseDelta) == Vec2(0) && !bench_->tuner.enabled();
    if (pointer.hit && !bench_->challenge && slot.tool->selects_by_pointing() &&
        (resting || pointer.pressed)) {
        bench_->select(*pointer.hit);
    }
    const bool usable = is_usable(*bench_, held_tool_.value_or(bench_->tool));
    if (usable) {
        bench_->notices.attempt([&] { slot.tool->use(*bench_, pointer); });
    }
    if (pointer.released) {
        held_tool_.reset();
    }
    if (usable && pointer.over_world && bench_->ui_visible) {
        const Bounds badge{pointer.screen + double{em(0.9F)}, pointer.screen + double{em(2.3F)}};
        ImDrawList& list = *ImGui::GetForegroundDrawList();
        list.AddCircleFilled(to_imgui(badge.centre()), em(1), to_imgui(with_alpha(kInk, 190)));
        draw_picture(list, bench_->thumbnails.texture_of(slot.icon), Vec2(1), badge, kText);
    }
}

void Interface::draw_hint(const ToolSlot& slot) const {
    const std::string& scene_hint = bench_->session.scene().hint;
    std::string hint(bench_->tool == 0 && !scene_hint.empty() ? scene_hint
                                                              : slot.tool->info().hint);
    if (bench_->challenge) {
        hint = level_hint(*bench_);
    }
    if (bench_->takes.running()) {
        hint = fmt::format("Recording, {:.0f} s. F9 stops", bench_->takes.seconds());
    } else if (bench_->tuner.enabled()) {
        hint = bench_->session.repeatable() ? "Tuning: move a slider to see the strike change"
                                            : "Tuning: strike something to loop it";
    }
    const Vec2 window = from_imgui(ImGui::GetIO().DisplaySize);
    const double middle = Camera()
                              .view(bench_->stage().arena(), window, free_area())
                              .world_to_screen()(bench_->stage().arena() / 2.0)
                              .x;
    const Vec2 corner(middle - ImGui::CalcTextSize(hint.c_str()).x / 2, window.y - em(1.75F));
    const Vec2 padding(em(0.7F), em(0.3F));
    ImGui::GetBackgroundDrawList()->AddRectFilled(
        to_imgui(corner - padding),
        to_imgui(corner + from_imgui(ImGui::CalcTextSize(hint.c_str())) + padding),
        to_imgui(with_alpha(kInk, 220)), em(0.8F));
    ImGui::GetBackgroundDrawList()->AddText(to_imgui(glm::floor(corner)),
                                            to_imgui(bench_->takes.running() ? kDanger : kAccent),
                                            hint.c_str());
}

void Interface::update(double frame_ms, const std::string& standing_error) {
    Workbench& bench = *bench_;
    free_corner_ = Vec2(0);
    if (bench.ui_visible) {
        draw_menu_bar(bench, frame_ms);
    }
    if (bench.levels_visible) {
        level_menu_.draw(bench);
    } else {
        draw_panels();
        draw_over_world();
    }
    if (bench.keys_visible) {
        draw_key_list(bench, tools_);
    }
    bench.file_dialog.draw(bench.notices);
    bench.takes.draw(bench);
    bench.loader.draw();
    gather_notices();
    bench.notices.draw(standing_error);
    bench.thumbnails.prune();
}

bool Interface::animating() const {
    return (bench_->levels_visible && !level_menu_.complete()) || verdict_card_.animating() ||
           tools_[bench_->tool].tool->busy();
}

void Interface::draw_panels() {
    Workbench& bench = *bench_;
    if (bench.ui_visible) {
        free_corner_.x = bench.challenge ? draw_level_panel(bench, tools_)
                                         : draw_panel(bench, *tools_[bench.tool].tool);
    }
    if (const std::optional<Referee>& referee = bench.session.referee()) {
        free_corner_.y = draw_goal_bar(
            *referee, {free_corner_.x, bench.ui_visible ? ImGui::GetFrameHeight() : 0});
    } else if (bench.ui_visible) {
        free_corner_.y = draw_toolbar(bench, tools_, static_cast<float>(free_corner_.x));
    }
    if (bench.ui_visible && bench.session.outcome() == Outcome::Open) {
        draw_hint(tools_[bench.tool]);
    }
    verdict_card_.draw(bench, free_area());
}

void Interface::draw_over_world() {
    Workbench& bench = *bench_;
    move_camera();
    overlays_.draw(bench.stage(), view(), bench.pacer.progress(), bench.overlays);
    if (bench.overlays.crumble_order) {
        crumble_overlay_.draw(bench.session.simulation(), bench.selection(), view(),
                              bench.pacer.progress());
    }
    if (const std::shared_ptr<const Level>& level = bench.session.scene().level) {
        draw_labels(level->labels(bench.stage()), view());
    }
    keep_a_usable_tool(bench);
    use_tool();
}

void Interface::gather_notices() {
    Workbench& bench = *bench_;
    for (const std::vector<std::string>& problems :
         {bench.session.take_warnings(), bench.progress.take_problems()}) {
        for (const std::string& problem : problems) {
            bench.notices.add_error(problem);
        }
    }
    if (const std::optional<std::string> refusal = bench.session.take_refusal()) {
        bench.notices.add_error("No use was spent: " + *refusal + ".");
    }
}

}  // namespace shatterbox
