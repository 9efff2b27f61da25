#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "scene/shot.hpp"

namespace shatterbox {

/// Where the window shows an option.
enum class ShotGroup : std::uint8_t { Frame, Timing, Break, Camera, Look, Format, Own };

/// The one declaration of an option of a shot. Its flag, JSON key and control all come from here,
/// and all three give it the same text.
struct ShotOption {
    enum class Kind : std::uint8_t { Switch, Number, Choice, Text };

    /// Its names and help; and for a number, its range.
    SettingSpec spec;
    ShotGroup group = ShotGroup::Own;  ///< An option of its own has a control made for it.
    Kind kind = Kind::Text;
    std::string_view form{};                   ///< Such as "X,Y".
    std::string allowed{};                     ///< In words.
    std::vector<std::string_view> choices{};   ///< For text, some usual values.
    std::vector<std::string_view> captions{};  ///< For those values, if they need them.
    /// What stands between the numbers of one entry, and between the entries of a list.
    char within = ',';
    char between = 0;

    /// False, with the shot as it was, if the text is not allowed.
    std::function<bool(Shot&, std::string_view)> parse{};
    std::function<std::string(const Shot&)> text{};
    std::function<bool(const Shot&)> given{};
    std::function<void(Shot&, const Shot&)> copy{};
};

std::span<const ShotOption> shot_options();
/// The key must be in the table.
const ShotOption& shot_option(std::string_view key);

}  // namespace shatterbox
