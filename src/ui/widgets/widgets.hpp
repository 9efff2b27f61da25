#pragma once

#include <imgui.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "geometry/polygon.hpp"
#include "image/image.hpp"
#include "scene/settings.hpp"

namespace shatterbox {

/// Shown while the mouse is over the last item.
void tooltip(std::string_view help);

/// "china-shelf" as "China shelf".
std::string as_title(std::string name);

// Users' text, such as a file name, is never a format string or an ImGui label.
void text(std::string_view words);
void dim_text(std::string_view words);
void coloured_text(std::string_view words, Rgba colour);
void large_text(std::string_view words, Rgba colour, bool centred = false);
/// Puts the next item, of that width, in the middle of the window.
void centre_next(float width);
void draw_star(Vec2 centre, double radius, bool earned);
bool selectable_text(std::string_view words, bool selected);
void heading(std::string_view words);

/// A heading that opens to show more. True while it is open.
bool fold(const char* label, bool starts_open = false);

bool button(const char* label, std::string_view help);
bool lit_button(const char* label, bool lit, ImVec2 size);
/// Outlined in the accent colour.
bool inviting_button(const char* label, ImVec2 size);
bool checkbox(const char* label, bool& value, std::string_view help);
std::optional<int> choice_list(const char* id, const std::vector<std::string_view>& names,
                               int current, float width);

bool menu_item(const char* label, const std::string& keys = "", bool ticked = false,
               bool enabled = true);
/// If true, it is ended with ImGui::EndMenu.
bool begin_menu(const char* label, bool enabled = true);
void progress_bar(double share, float width);

// These are ended with ImGui::End.
void begin_card(const char* id, ImVec2 position, ImVec2 pivot);
/// Square and fixed. A height of 0 fits the contents.
void begin_dock(const char* id, ImVec2 position, ImVec2 size, ImGuiWindowFlags flags = 0);
/// The dock down the left side. Returns its right edge.
float begin_panel();

/// The width of each of `count` items that share a row.
float share_of_row(int count);
float label_width();
Bounds item_bounds(float inset);

/// Fits a premultiplied texture of proportions `size` into `box`.
void draw_picture(ImDrawList& list, unsigned texture, Vec2 size, const Bounds& box, Rgba tint);

// Rows with a label at the left.

/// `format` is a printf format of ours.
bool number_control(const char* label, double& value, Range range, const char* format,
                    std::string_view help);
/// For typing. True once that has ended, with a number that is then kept to the range.
bool typed_number(const char* label, double& value, Range range, const char* format,
                  std::string_view help);
/// With a button to each side.
bool count_control(const char* label, int& value, Range range, std::string_view help);
/// A row of buttons, of which one is lit. The names are ours.
std::optional<int> button_row(std::span<const std::string_view> names, int current);
bool colour_button(Rgba& colour);
std::optional<int> list_control(const char* label, const std::vector<std::string_view>& names,
                                int current, std::string_view help);

struct SettingState {
    double value = 0;  ///< In force. It is kAutomatic only where that has no number yet.
    bool automatic = false;
    bool moved = false;
    std::string source{};
};

/// The new value if the player changed it, or kUnset if they let it go.
std::optional<double> setting_control(const SettingSpec& spec, const SettingState& state);

/// A button for each kind of strike, lit as `in_force` says. Gives the reach and the power of the
/// one that is pressed.
std::optional<Settings> blow_buttons(const Settings& in_force);

}  // namespace shatterbox
