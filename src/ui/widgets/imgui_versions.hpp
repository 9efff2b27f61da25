#pragma once

// All that differs between the versions of Dear ImGui, from 1.86 on.

#include <imgui.h>
#include <imgui_impl_opengl3.h>
#if __has_include(<imgui_impl_sdl2.h>) && IMGUI_VERSION_NUM >= 18920
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

#include <span>

#include "geometry/vec.hpp"
#include "ui/widgets/font_set.hpp"

namespace shatterbox {

/// What the next frame sees of the mouse, whatever the backend has told ImGui.
void set_mouse(ImVec2 position, std::span<const bool> buttons, ImVec2 wheel = {});

/// `fonts` is the same on every call, and only gains faces and letters.
void set_fonts(const FontSet& fonts, float points, float pixels_per_point);

/// For titles. It is ended with ImGui::PopFont.
void push_large_font();

/// Fills the colours that later versions split off from those of 1.86.
void derive_newer_colours(ImGuiStyle& style);

/// Empty unless a window of that name was shown in the last frame.
Bounds box_of_window(const char* name);
/// The control that the mouse was over in the last frame, or 0.
unsigned hovered_control();
/// Closes the menu, list or colour picker that is open. False if there is none.
bool close_popup();

/// Over all other windows but tooltips and dialogs.
void bring_window_to_front();

ImTextureID texture_id(unsigned gl_texture);
void push_texture(ImDrawList& list, unsigned gl_texture);
void pop_texture(ImDrawList& list);

/// Undoes what a callback in the list did to OpenGL's state.
void restore_render_state(ImDrawList& list);

}  // namespace shatterbox
