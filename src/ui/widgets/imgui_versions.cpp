#include "ui/widgets/imgui_versions.hpp"

#include <imgui_internal.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace shatterbox {
namespace {

constexpr float kLargeFontScale = 1.5F;

void add_font(std::optional<std::string_view> file, float pixels, const ImWchar* glyphs) {
    ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = pixels;
    if (file) {
        // The atlas takes ownership of this copy.
        void* bytes = std::memcpy(ImGui::MemAlloc(file->size()), file->data(), file->size());
        fonts.AddFontFromMemoryTTF(bytes, static_cast<int>(file->size()), pixels, &config, glyphs);
    } else {
        fonts.AddFontDefault(&config);
    }
}

}  // namespace

void set_mouse(ImVec2 position, std::span<const bool> buttons) {
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18700
    io.ConfigInputTrickleEventQueue = false;  // ImGuiLayer already spreads events over frames.
    io.AddMousePosEvent(position.x, position.y);
    for (int button = 0; button < std::ssize(buttons); ++button) {
        io.AddMouseButtonEvent(button, buttons[button]);
    }
#else
    io.MousePos = position;
    for (int button = 0; button < std::ssize(buttons); ++button) {
        io.MouseDown[button] = buttons[button];
    }
#endif
}

void set_font(std::optional<std::string_view> file, float points, float pixels_per_point) {
    ImGuiIO& io = ImGui::GetIO();
    const float pixels = std::round(points * pixels_per_point);
#ifdef IMGUI_HAS_TEXTURES
    // Glyphs are drawn on demand, at any size and density.
    if (io.Fonts->Fonts.empty()) {
        add_font(file, points, nullptr);
    }
    ImGui::GetStyle().FontSizeBase = pixels / pixels_per_point;
#else
    io.Fonts->Clear();
    add_font(file, pixels, io.Fonts->GetGlyphRangesCyrillic());
    add_font(file, std::round(pixels * kLargeFontScale), io.Fonts->GetGlyphRangesCyrillic());
    io.FontGlobalScale = 1 / pixels_per_point;
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

void push_large_font() {
#ifdef IMGUI_HAS_TEXTURES
    ImGui::PushFont(nullptr, ImGui::GetStyle().FontSizeBase * kLargeFontScale);
#else
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts.back());
#endif
}

void derive_newer_colours([[maybe_unused]] ImGuiStyle& style) {
#if IMGUI_VERSION_NUM >= 19280
    style.Colors[ImGuiCol_CheckboxSelectedBg] = style.Colors[ImGuiCol_FrameBg];
#endif
}

Bounds box_of_window(const char* name) {
    const ImGuiWindow* window = ImGui::FindWindowByName(name);
    if (window == nullptr || !window->WasActive) {
        return {};
    }
    const Vec2 corner(window->Pos.x, window->Pos.y);
    return {corner, corner + Vec2(window->Size.x, window->Size.y)};
}

bool close_popup() {
    const ImVector<ImGuiPopupData>& open = ImGui::GetCurrentContext()->OpenPopupStack;
    if (open.empty() || open.back().Window == nullptr ||
        (open.back().Window->Flags & ImGuiWindowFlags_Modal) != 0) {
        return false;
    }
    ImGui::ClosePopupToLevel(open.size() - 1, true);
    return true;
}

void bring_window_to_front() {
    if (!ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup)) {
        ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
    }
}

ImTextureID texture_id(unsigned gl_texture) {
    using Bits = std::conditional_t<std::is_pointer_v<ImTextureID>, std::uintptr_t, ImTextureID>;
    return std::bit_cast<ImTextureID>(Bits{gl_texture});
}

void restore_render_state(ImDrawList& list) {
#if IMGUI_VERSION_NUM >= 19280
    list.AddCallback(ImGui::GetPlatformIO().DrawCallback_ResetRenderState, nullptr);
#else
    list.AddCallback(ImDrawCallback_ResetRenderState,
                     nullptr);  // NOLINT(performance-no-int-to-ptr)
#endif
}

}  // namespace shatterbox
