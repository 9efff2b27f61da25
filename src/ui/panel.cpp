#include "ui/panel.hpp"

#include <fmt/core.h>

#include "ui/theme.hpp"
#include "ui/widgets.hpp"

namespace shatterbox {
namespace {

constexpr float kWidthEms = 17.6F;
constexpr float kMarginEms = 0.8F;

Settings settings_in_force(const Stage& stage, std::size_t object) {
    return stage.objects().empty()
               ? stage.settings()
               : stage.objects()[std::min(object, stage.objects().size() - 1)].resolve(
                     stage.settings());
}

void draw_settings(SettingGroup group, const PanelState& state, Session& session) {
    const Settings chosen = session.stage().settings();
    const Settings in_force = settings_in_force(session.stage(), state.object);
    for (const SettingSpec& spec : setting_specs()) {
        if (spec.group != group) {
            continue;
        }
        // An object keeps the threshold that it entered with; the slider is for the next one.
        const double shown =
            spec.id == Setting::AlphaThreshold ? chosen[spec.id] : in_force[spec.id];
        if (const auto value = setting_control(spec, chosen[spec.id], std::max(shown, spec.min))) {
            session.act(SetAction{{{spec.id, *value}}, true});
        }
    }
}

void draw_transport(Session& session, Pacer& pacer) {
    const float width = share_of_row(3);
    if (button(pacer.paused() ? "Play###pause" : "Pause###pause", "Pause or play (Space).",
               width)) {
        pacer.toggle_pause();
    }
    ImGui::SameLine();
    if (button("Step", "Pause, and go on by one tick (full stop).", width)) {
        pacer.single_step();
    }
    ImGui::SameLine();
    if (button("Reset", "Put everything back, and keep the settings (R).", width)) {
        session.reset();
    }
}

void draw_overlay_choice(PanelState& state) {
    OverlayChoice& overlays = state.overlays;
    checkbox("Preview cracks", state.preview, "Show the cracks that a click would make (P).");
    checkbox("Crack mask", overlays.crack_mask,
             "The pixels that each shard's cracks were drawn into (F1).");
    checkbox("Regions", overlays.regions,
             "What the flood fill found: a colour for each shard (F2).");
    checkbox("Raw outline", overlays.raw_outline, "The marching-squares outline (F3).");
    checkbox("Simplified outline", overlays.simplified_outline,
             "The outline after Douglas-Peucker (F4).");
    checkbox("Convex parts", overlays.convex_parts, "The polygons that collide (F5).");
}

void draw_status(const PanelState& state, const Session& session) {
    const std::optional<double> click_ms = session.last_strike_ms();
    const std::size_t pieces = session.stage().pieces().size();
    const std::string line = fmt::format(
        "{} piece{}  ·  frame {:.1f} ms{}", pieces, pieces == 1 ? "" : "s", state.frame_ms,
        click_ms ? fmt::format("  ·  last click {:.2f} ms", *click_ms) : "");
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const float y = window.y - em(1.6F);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddText({em(kMarginEms * 2), y}, ImGui::GetColorU32(ImGuiCol_TextDisabled), line.c_str());

    const char* hint = "Click anything to shatter it, or drop in a picture of your own";
    const float x = window.x - ImGui::CalcTextSize(hint).x - em(kMarginEms * 2);
    if (x > em(25)) {
        list.AddText({x, y}, to_imgui(kAccent), hint);
    }
}

}  // namespace

void draw_panel(PanelState& state, Session& session, Pacer& pacer) {
    ImGui::SetNextWindowPos({em(kMarginEms), em(kMarginEms)});
    ImGui::SetNextWindowSizeConstraints({em(kWidthEms), 0},
                                        {em(kWidthEms), ImGui::GetIO().DisplaySize.y - em(3.4F)});
    if (ImGui::Begin("Shatterbox", nullptr,
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize)) {
        draw_settings(SettingGroup::Cracks, state, session);
        ImGui::Separator();
        draw_settings(SettingGroup::World, state, session);
        ImGui::Separator();
        draw_transport(session, pacer);
        if (ImGui::CollapsingHeader("Overlays")) {
            draw_overlay_choice(state);
        }
        if (ImGui::CollapsingHeader("More settings")) {
            draw_settings(SettingGroup::More, state, session);
        }
    }
    ImGui::End();
    draw_status(state, session);
}

}  // namespace shatterbox
