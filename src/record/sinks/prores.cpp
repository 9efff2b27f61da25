#include "record/sinks/prores.hpp"

#include <fstream>
#include <string>

#include "platform/bytes.hpp"
#include "platform/c_file.hpp"
#include "platform/error.hpp"

namespace shatterbox {
namespace {

// Offsets from the "icpf" that follows a frame's length.
constexpr std::size_t kVersion = 7;
constexpr std::size_t kVendor = 8;
constexpr std::size_t kWidth = 12;
constexpr std::size_t kAlphaType = 21;
constexpr std::size_t kHeaderBytes = 24;
constexpr std::size_t kLengthBytes = 4;

bool is_frame_header(std::string_view bytes, Pixel size) {
    if (bytes.size() < kHeaderBytes || !has_at(bytes, kVendor, "apl0")) {
        return false;
    }
    ByteReader sides(bytes, kWidth);
    const auto width = static_cast<int>(sides.big(2));
    return Pixel(width, static_cast<int>(sides.big(2))) == size;
}

}  // namespace

// Only sound lies between frames, so from each one's end there is little to search.
void mend_prores_headers(const std::filesystem::path& file, Pixel size) {
    constexpr std::size_t kBlockBytes = 1U << 14U;
    std::fstream stream(file, std::ios::in | std::ios::out | std::ios::binary);
    const auto file_bytes = static_cast<std::size_t>(std::filesystem::file_size(file));
    for (std::size_t start = 0; stream && start + kLengthBytes + kHeaderBytes <= file_bytes;) {
        std::string block(std::min(kBlockBytes, file_bytes - start), '\0');
        stream.seekg(static_cast<std::streamoff>(start)).read(block.data(), std::ssize(block));
        const std::size_t at = block.find("icpf", kLengthBytes);
        if (at == std::string::npos || at + kHeaderBytes > block.size()) {
            start += std::max<std::size_t>(1, block.size() - kLengthBytes - kHeaderBytes);
        } else if (std::string header = block.substr(at, kHeaderBytes);
                   is_frame_header(header, size)) {
            header[kVersion] = 1;
            header[kAlphaType] = static_cast<char>(header[kAlphaType] & 0x0f);
            stream.seekp(static_cast<std::streamoff>(start + at))
                .write(header.data(), kHeaderBytes);
            start +=
                at - kLengthBytes +
                std::max<std::size_t>(kHeaderBytes, ByteReader(block, at - kLengthBytes).big(4));
        } else {
            start += at;
        }
    }
    if (!stream.flush()) {
        throw Error("cannot finish the MOV's frames beside the output: " + last_error().message());
    }
}

}  // namespace shatterbox
