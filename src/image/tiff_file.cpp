#include "image/tiff_file.hpp"

#include <algorithm>
#include <cstdio>

#include "image/byte_reader.hpp"

namespace shatterbox {
namespace {

/// Later pages are only checked for a cut, which is not worth a long wait.
constexpr int kMaxCheckedPages = 4096;

[[gnu::format(printf, 1, 0)]] std::array<char, 256> worded(const char* format, va_list values) {
    std::array<char, 256> text{};
    std::vsnprintf(text.data(), text.size(), format, values);
    return text;
}

/// The fax, JPEG and PackBits codecs only warn when they make up pixels.
bool means_lost_pixels(std::string_view warning) {
    constexpr auto kSigns = std::to_array<std::string_view>(
        {"Premature", "premature", "bad Huffman", "Line length", "Discarding", "lack of data"});
    return std::ranges::any_of(kSigns, [&](std::string_view sign) {
        return warning.find(sign) != std::string_view::npos;
    });
}

}  // namespace

TiffFile::TiffFile(std::string_view bytes) : bytes_(bytes) {
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(
        TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
    if (!options) {
        throw std::bad_alloc();
    }
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), on_error, this);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), on_warning, this);
    const auto no_write = [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; };
    const auto no_close = [](thandle_t) { return 0; };
    const auto size = [](thandle_t self) -> toff_t {
        return static_cast<TiffFile*>(self)->bytes_.size();
    };
    tiff_.reset(TIFFClientOpenExt("TIFF", "rm", this, on_read, no_write, on_seek, no_close, size,
                                  nullptr, nullptr, options.get()));
    if (!tiff_) {
        check(false);
    }
}

void TiffFile::require_all_pages() {
    int pages = 0;
    do {
        const std::uint32_t blocks =
            TIFFIsTiled(get()) != 0 ? TIFFNumberOfTiles(get()) : TIFFNumberOfStrips(get());
        for (std::uint32_t block = 0; block < std::min<std::size_t>(blocks, bytes_.size());
             ++block) {
            ByteReader(bytes_, TIFFGetStrileOffset(get(), block))
                .require(TIFFGetStrileByteCount(get(), block));
        }
    } while (++pages < kMaxCheckedPages && TIFFReadDirectory(get()) != 0);
    if (ran_out_) {
        throw Truncated();
    }
}

void TiffFile::check(bool succeeded) const {
    if (ran_out_) {
        throw Truncated();
    }
    if (complaint_[0] != '\0') {
        throw Damaged(complaint_.data());
    }
    if (!succeeded) {
        throw Damaged("its pixels cannot be decoded");
    }
}

tmsize_t TiffFile::on_read(thandle_t handle, void* to, tmsize_t count) {
    auto& self = *static_cast<TiffFile*>(handle);
    const std::size_t start = std::min<std::uint64_t>(self.offset_, self.bytes_.size());
    const auto copied =
        static_cast<tmsize_t>(self.bytes_.copy(static_cast<char*>(to), count, start));
    self.offset_ += copied;
    self.ran_out_ = self.ran_out_ || copied < count;
    return copied;
}

toff_t TiffFile::on_seek(thandle_t handle, toff_t offset, int whence) {
    auto& self = *static_cast<TiffFile*>(handle);
    if (whence != SEEK_CUR) {
        self.offset_ = whence == SEEK_END ? self.bytes_.size() : 0;
    }
    return self.offset_ += offset;
}

[[gnu::format(printf, 4, 0)]] int TiffFile::on_error(TIFF*, void* handle, const char*,
                                                     const char* format, va_list values) {
    static_cast<TiffFile*>(handle)->complaint_ = worded(format, values);
    return 1;  // Handled, so libtiff does not print it.
}

[[gnu::format(printf, 4, 0)]] int TiffFile::on_warning(TIFF*, void* handle, const char*,
                                                       const char* format, va_list values) {
    auto& self = *static_cast<TiffFile*>(handle);
    const std::array<char, 256> warning = worded(format, values);
    if (means_lost_pixels(warning.data())) {
        self.complaint_ = warning;
    } else if (std::string_view(warning.data()).starts_with("Sum of Photometric")) {
        self.has_unnamed_samples_ = true;
    }
    return 1;
}

}  // namespace shatterbox
