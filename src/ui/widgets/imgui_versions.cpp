#include "ui/widgets/imgui_versions.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace shatterbox {
namespace {

constexpr float kLargeFontScale = 1.5F;
/// Larger letters need no oversampling, which triples their room in the texture.
constexpr float kSharpPixels = 28;

/// As ImGui lists them: the first and the last of each run, and then 0.
[[maybe_unused]] std::vector<ImWchar> ranges_of(const FontSet::Face& face) {
    std::vector<ImWchar> ranges;
    for (const char32_t letter : face.letters) {
        ranges.insert(ranges.end(), 2, static_cast<ImWchar>(letter));
    }
    ranges.push_back(0);
    return ranges;
}

/// All but the first are merged into the one before.
void add_face(const FontSet& fonts, std::size_t number, float pixels, const ImWchar* ranges) {
    const FontSet::Face& face = fonts.faces()[number];
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = pixels;
    if (face.file.empty()) {
        atlas.AddFontDefault(&config);
        return;
    }
    config.FontNo = face.index;
    config.MergeMode = number > 0;
    config.OversampleH = number > 0 || pixels > kSharpPixels ? 1 : config.OversampleH;
    // The atlas takes ownership of this copy.
    void* bytes =
        std::memcpy(ImGui::MemAlloc(face.file.size()), face.file.data(), face.file.size());
    atlas.AddFontFromMemoryTTF(bytes, static_cast<int>(face.file.size()), pixels, &config, ranges);
}

}  // namespace

void set_mouse(ImVec2 position, std::span<const bool> buttons, ImVec2 wheel) {
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18700
    io.ConfigInputTrickleEventQueue = false;  // ImGuiLayer already spreads events over frames.
    io.AddMousePosEvent(position.x, position.y);
    io.AddMouseWheelEvent(wheel.x, wheel.y);
    for (int button = 0; button < std::ssize(buttons); ++button) {
        io.AddMouseButtonEvent(button, buttons[button]);
    }
#else
    io.MousePos = position;
    io.MouseWheelH = wheel.x;
    io.MouseWheel = wheel.y;
    for (int button = 0; button < std::ssize(buttons); ++button) {
        io.MouseDown[button] = buttons[button];
    }
#endif
}

void set_fonts(const FontSet& fonts, float points, float pixels_per_point) {
    ImGuiIO& io = ImGui::GetIO();
    const float pixels = std::round(points * pixels_per_point);
#ifdef IMGUI_HAS_TEXTURES
    // Glyphs are drawn on demand, at any size and density.
    for (auto number = static_cast<std::size_t>(io.Fonts->Sources.Size);
         number < fonts.faces().size(); ++number) {
        add_face(fonts, number, points, nullptr);
    }
    ImGui::GetStyle().FontSizeBase = pixels / pixels_per_point;
#else
    std::vector<std::vector<ImWchar>> ranges(fonts.faces().size());
    std::ranges::transform(fonts.faces(), ranges.begin(), ranges_of);
    io.Fonts->Clear();
    for (const float size : {pixels, std::round(pixels * kLargeFontScale)}) {
        for (std::size_t number = 0; number < ranges.size(); ++number) {
            add_face(fonts, number, size, ranges[number].data());
        }
    }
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

unsigned hovered_control() {
    return ImGui::GetCurrentContext()->HoveredId;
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
    const auto is_menu = [&](int level) {
        const ImGuiWindow* window = open[level].Window;
        return window != nullptr && (window->Flags & ImGuiWindowFlags_ChildMenu) != 0;
    };
    // A submenu closes with its menu, since a pointer on its row would open it again at once.
    int first = open.size() - 1;
    while (first > 0 && is_menu(first) && is_menu(first - 1)) {
        --first;
    }
    ImGui::ClosePopupToLevel(first, true);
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

void push_texture(ImDrawList& list, unsigned gl_texture) {
#if IMGUI_VERSION_NUM >= 19200
    list.PushTexture(texture_id(gl_texture));
#else
    list.PushTextureID(texture_id(gl_texture));
#endif
}

void pop_texture(ImDrawList& list) {
#if IMGUI_VERSION_NUM >= 19200
    list.PopTexture();
#else
    list.PopTextureID();
#endif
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
