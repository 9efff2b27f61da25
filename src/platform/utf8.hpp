#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shatterbox {

/// The characters of UTF-8 text. A stray byte gives U+FFFD.
std::u32string code_points(std::string_view text);

bool is_utf8(std::string_view text);
/// With accents joined to their letters, where Unicode has such a letter.
std::string composed(std::string_view text);

/// Without stray bytes, and without characters that cannot be seen or that steer the direction.
std::string without_invisibles(std::string_view text);

/// Cuts the characters into what a reader takes for single letters, each with its marks.
std::vector<std::u32string_view> clusters_of(std::u32string_view letters);
/// Whether it has no shape, and only steers those around it, as a joiner or a selector does.
bool is_ignorable(char32_t letter);
/// Whether a cluster is meant to be shown as a coloured picture.
bool is_emoji(std::u32string_view cluster);

/// A file's name need not be UTF-8, and JSON must be. The first spells each stray byte as a
/// private-use character, and the second turns those back.
std::string hide_stray_bytes(std::string_view name);
std::string restore_stray_bytes(std::string_view name);

/// The one spelling shared by all texts that differ only in letter case, or in whether an accent is
/// a character of its own, as it is in file names from a Mac. Stray bytes stay as they are.
std::string normalised_and_case_folded(std::string_view text);

}  // namespace shatterbox
