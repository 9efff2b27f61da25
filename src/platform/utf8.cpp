#include "platform/utf8.hpp"

#include <utf8proc.h>

#include <array>
#include <cstdlib>
#include <memory>
#include <new>

namespace shatterbox {
namespace {

/// Stray bytes 0x80 to 0xff are hidden as this plus their value. Stored scenes rely on it.
constexpr utf8proc_int32_t kStrayBase = 0xf700;

const utf8proc_uint8_t* bytes_of(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

/// Calls visit(code, bytes) for each character. The code of a stray byte is below zero.
template <class Visit>
void for_each_character(std::string_view text, Visit visit) {
    while (!text.empty()) {
        utf8proc_int32_t code = 0;
        const utf8proc_ssize_t read = utf8proc_iterate(bytes_of(text), std::ssize(text), &code);
        const std::string_view bytes = text.substr(0, read > 0 ? read : 1);
        visit(code, bytes);
        text.remove_prefix(bytes.size());
    }
}

/// `valid` is UTF-8, and `options` are those of utf8proc.
std::string mapped(std::string_view valid, int options) {
    utf8proc_uint8_t* made = nullptr;
    const utf8proc_ssize_t length = utf8proc_map(bytes_of(valid), std::ssize(valid), &made,
                                                 static_cast<utf8proc_option_t>(options));
    const std::unique_ptr<void, void (*)(void*)> owned(made, std::free);
    if (length < 0) {
        throw std::bad_alloc();  // Nothing else makes it fail on valid text.
    }
    return {reinterpret_cast<const char*>(made), static_cast<std::size_t>(length)};
}

const utf8proc_property_t& property_of(char32_t letter) {
    return *utf8proc_get_property(static_cast<utf8proc_int32_t>(letter));
}

}  // namespace

std::u32string code_points(std::string_view text) {
    std::u32string codes;
    for_each_character(text, [&](utf8proc_int32_t code, std::string_view /*bytes*/) {
        codes += code < 0 ? U'\ufffd' : static_cast<char32_t>(code);
    });
    return codes;
}

std::string hide_stray_bytes(std::string_view name) {
    std::string text;
    for_each_character(name, [&](utf8proc_int32_t code, std::string_view bytes) {
        if (code >= 0) {
            text += bytes;
            return;
        }
        std::array<utf8proc_uint8_t, 4> hidden{};
        text.append(
            hidden.begin(),
            hidden.begin() + utf8proc_encode_char(kStrayBase + *bytes_of(bytes), hidden.data()));
    });
    return text;
}

std::string restore_stray_bytes(std::string_view name) {
    std::string text;
    for_each_character(name, [&](utf8proc_int32_t code, std::string_view bytes) {
        if (code >= kStrayBase + 0x80 && code <= kStrayBase + 0xff) {
            text += static_cast<char>(code - kStrayBase);
        } else {
            text += bytes;
        }
    });
    return text;
}

std::string normalised_and_case_folded(std::string_view text) {
    return restore_stray_bytes(
        mapped(hide_stray_bytes(text), UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD));
}

bool is_utf8(std::string_view text) {
    return hide_stray_bytes(text) == text;
}

std::string composed(std::string_view text) {
    return restore_stray_bytes(mapped(hide_stray_bytes(text), UTF8PROC_COMPOSE | UTF8PROC_STABLE));
}

std::string without_invisibles(std::string_view text) {
    std::string seen;
    for_each_character(text, [&](utf8proc_int32_t code, std::string_view bytes) {
        seen += code < 0 || is_ignorable(static_cast<char32_t>(code)) ? "" : bytes;
    });
    return seen;
}

std::vector<std::u32string_view> clusters_of(std::u32string_view letters) {
    std::vector<std::u32string_view> clusters;
    utf8proc_int32_t state = 0;
    for (std::size_t start = 0, end = 1; end <= letters.size(); ++end) {
        if (end == letters.size() ||
            utf8proc_grapheme_break_stateful(static_cast<utf8proc_int32_t>(letters[end - 1]),
                                             static_cast<utf8proc_int32_t>(letters[end]), &state)) {
            clusters.push_back(letters.substr(start, end - start));
            start = end;
        }
    }
    return clusters;
}

bool is_ignorable(char32_t letter) {
    return property_of(letter).ignorable != 0;
}

// A pictograph is an emoji by default if it is wide. The two selectors say otherwise.
bool is_emoji(std::u32string_view cluster) {
    const auto has = [&](char32_t letter) {
        return cluster.find(letter) != std::u32string_view::npos;
    };
    const utf8proc_property_t& first = property_of(cluster.front());
    const bool is_pictograph = first.boundclass == UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC &&
                               (first.charwidth == 2 || cluster.size() > 1);
    return !has(U'\ufe0e') && (has(U'\ufe0f') || is_pictograph ||
                               first.boundclass == UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR);
}

}  // namespace shatterbox
