#pragma once

namespace shatterbox {

class ControlMap;
class FontSet;
class SecondClickGuard;

/// What widgets report to. ImGuiLayer owns these, and its ImGui context points to them.
struct WidgetLinks {
    ControlMap* controls = nullptr;
    FontSet* fonts = nullptr;
    SecondClickGuard* second_click = nullptr;
};

/// Those of the current ImGui context.
const WidgetLinks& widget_links();

}  // namespace shatterbox
