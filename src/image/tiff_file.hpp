#pragma once

#include <tiffio.h>

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>

namespace shatterbox {

/// A TIFF file in memory, open at its first page. It keeps libtiff's complaints off the terminal.
class TiffFile {
public:
    explicit TiffFile(std::string_view bytes);
    TiffFile(const TiffFile&) = delete;
    TiffFile(TiffFile&&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;
    TiffFile& operator=(TiffFile&&) = delete;
    ~TiffFile() = default;

    [[nodiscard]] TIFF* get() const { return tiff_.get(); }

    /// A tag's value or its default, or else `if_absent`. `Value` must be the tag's own type.
    template <class Value>
    [[nodiscard]] Value tag(std::uint32_t id, Value if_absent = 0) const {
        TIFFGetFieldDefaulted(get(), id, &if_absent);
        return if_absent;
    }

    /// Whether the file has more samples than its colours need, and does not say what they are.
    [[nodiscard]] bool has_unnamed_samples() const { return has_unnamed_samples_; }

    /// Throws Truncated unless every page lies within the file. It leaves the last page open.
    void require_all_pages();

    /// Forgets complaints about tags, so that `check` judges only the pixels.
    void start_pixels() { complaint_ = {}; }

    /// Throws unless a call to libtiff succeeded and it has had no complaint.
    void check(bool succeeded) const;

private:
    static tmsize_t on_read(thandle_t handle, void* to, tmsize_t count);
    static toff_t on_seek(thandle_t handle, toff_t offset, int whence);
    static int on_error(TIFF*, void* handle, const char*, const char* format, va_list values);
    static int on_warning(TIFF*, void* handle, const char*, const char* format, va_list values);

    std::string_view bytes_;
    std::uint64_t offset_ = 0;
    bool ran_out_ = false;
    bool has_unnamed_samples_ = false;
    std::array<char, 256> complaint_{};
    std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};
};

}  // namespace shatterbox
