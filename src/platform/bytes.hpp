#pragma once

#include <algorithm>
#include <cstdint>
#include <exception>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include "platform/numbers.hpp"

// For reading and writing binary files, which are kept in strings.
namespace shatterbox {

inline bool has_at(std::string_view bytes, std::size_t offset, std::string_view text) {
    return offset <= bytes.size() && bytes.substr(offset).starts_with(text);
}

inline bool has_within(std::string_view bytes, std::string_view text) {
    return bytes.find(text) != std::string_view::npos;
}

/// Whether it starts with one of them. They have | between them, and ? for any byte.
inline bool has_signature(std::string_view bytes, std::string_view signatures) {
    const auto fits = [](char wanted, char found) { return wanted == '?' || wanted == found; };
    return std::ranges::any_of(split(signatures, '|'), [&](std::string_view one) {
        return !one.empty() && std::ranges::equal(one, bytes.substr(0, one.size()), fits);
    });
}

inline const std::uint8_t* unsigned_data(std::string_view bytes) {
    return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

/// Sample `index` of a row whose samples have `bits` each, high bits first.
inline std::uint32_t packed_sample(const std::uint8_t* row, std::size_t index, unsigned bits) {
    const std::size_t end = (index + 1) * bits;
    std::uint64_t window = 0;
    for (std::size_t at = index * bits / 8; at * 8 < end; ++at) {
        window = window << 8U | row[at];
    }
    return static_cast<std::uint32_t>(window >> (-end % 8) & ((std::uint64_t{1} << bits) - 1));
}

/// Each number as `width` bytes, lowest first.
inline std::string little_bytes(int width, std::initializer_list<std::int64_t> numbers) {
    std::string bytes;
    for (const std::int64_t number : numbers) {
        for (int place = 0; place < width; ++place) {
            bytes += static_cast<char>(number >> 8 * place);
        }
    }
    return bytes;
}

/// As `width` bytes, highest first.
inline std::string big_bytes(std::uint64_t number, int width) {
    const std::string bytes = little_bytes(width, {static_cast<std::int64_t>(number)});
    return {bytes.rbegin(), bytes.rend()};
}

/// A file ends before its contents do.
struct Truncated : std::exception {};

/// Reads through a file's bytes, and throws Truncated instead of passing their end.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes, std::uint64_t offset = 0) : rest_(bytes) {
        skip(offset);
    }

    [[nodiscard]] std::string_view rest() const { return rest_; }

    void require(std::uint64_t count) const {
        if (count > rest_.size()) {
            throw Truncated();
        }
    }

    std::string_view take(std::uint64_t count) {
        require(count);
        return std::exchange(rest_, rest_.substr(count)).substr(0, count);
    }
    void skip(std::uint64_t count) { take(count); }

    /// Takes the next `mark` too, but gives only what is before it.
    std::string_view take_through(std::string_view mark) {
        const std::string_view taken = take(rest_.find(mark));
        skip(mark.size());
        return taken;
    }

    std::uint8_t byte() { return *unsigned_data(take(1)); }

    /// An unsigned number, highest byte first. Only the last four count.
    std::uint32_t big(unsigned count) {
        std::uint32_t number = 0;
        while (count-- > 0) {
            number = number << 8U | byte();
        }
        return number;
    }

    /// Of up to four bytes, lowest first.
    std::uint32_t little(unsigned count) {
        std::uint32_t number = 0;
        for (unsigned place = 0; place < count; ++place) {
            number |= std::uint32_t{byte()} << 8 * place;
        }
        return number;
    }

private:
    std::string_view rest_;
};

}  // namespace shatterbox
