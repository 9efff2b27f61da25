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
    const std::string valid = hide_stray_bytes(text);
    utf8proc_uint8_t* made = nullptr;
    const utf8proc_ssize_t length =
        utf8proc_map(bytes_of(valid), std::ssize(valid), &made,
                     static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD));
    const std::unique_ptr<void, void (*)(void*)> owned(made, std::free);
    if (length < 0) {
        throw std::bad_alloc();  // Nothing else makes it fail on valid text.
    }
    return restore_stray_bytes(
        {reinterpret_cast<const char*>(made), static_cast<std::size_t>(length)});
}

}  // namespace shatterbox
