#pragma once

#include <cstdint>
#include <string_view>

#include "image/decoding.hpp"

namespace shatterbox {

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

    void skip(std::uint64_t count) {
        require(count);
        rest_.remove_prefix(count);
    }

    std::string_view take(std::uint64_t count) {
        const std::string_view taken = rest_.substr(0, count);
        skip(count);
        return taken;
    }

    /// Takes the next `mark` too, but gives only what is before it.
    std::string_view take_through(char mark) {
        const std::string_view taken = take(rest_.find(mark));
        skip(1);
        return taken;
    }

    std::uint8_t byte() { return byte_at(take(1), 0); }

    /// An unsigned number of up to four bytes, lowest first.
    std::uint32_t little(std::size_t count) {
        const std::string_view digits = take(count);
        std::uint32_t number = 0;
        while (count > 0) {
            number = number << 8U | byte_at(digits, --count);
        }
        return number;
    }

    /// An unsigned number of up to four bytes, highest first.
    std::uint32_t big(std::size_t count) {
        std::uint32_t number = 0;
        for (const char digit : take(count)) {
            number = number << 8U | static_cast<std::uint8_t>(digit);
        }
        return number;
    }

private:
    std::string_view rest_;
};

}  // namespace shatterbox
