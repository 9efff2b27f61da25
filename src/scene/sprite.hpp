#pragma once

#include <string>
#include <string_view>

#include <array>
#include <map>
#include <memory>
#include <mutex>
#include "fracture/run_mask.hpp"
#include "geometry/work_budget.hpp"
#include "image/image.hpp"
#include "scene/picture_options.hpp"
#include "video/video.hpp"

namespace shatterbox {

/// Starts the name of a sprite or scene that is compiled into the program.
constexpr std::string_view kBuiltinPrefix = "builtin:";
/// Starts the name of a pane that is solid everywhere and has no colour of its own. Its size
/// follows. Without one, the name is that of an ordinary picture, which stored scenes use.
constexpr std::string_view kSheetPrefix = "builtin:sheet:";

/// How a sprite came out of its source.
struct Extraction {
    std::size_t file_digest = 0;  ///< Stands for the bytes that the file had.
    PictureOptions options{};
    int frame = 1;
    int frames = 1;
    std::vector<std::string> warnings{};  ///< What of the file is not shown as it should be.
    /// Why the file could not be loaded, if the sprite only stands in for it.
    std::string failure{};
    /// The bytes of its file, if that is a JPEG. A photo is far smaller so than as a PNG.
    std::shared_ptr<const std::string> jpeg{};
    std::optional<TextMetrics> text{};  ///< If it was drawn from words.
    /// If it plays. The sprite's pixels are then those of one frame, which gives it its shape.
    std::shared_ptr<const Video> video{};
};

/// A picture with at least one visible pixel. All of its shards draw from these same pixels.
class Sprite {
public:
    /// Throws Error if no pixel is visible. `source` is a path or "builtin:NAME".
    Sprite(std::string source, Image image, Extraction extraction = {});

    [[nodiscard]] const std::string& source() const { return source_; }
    [[nodiscard]] bool is_builtin() const { return source_.starts_with(kBuiltinPrefix); }
    [[nodiscard]] bool is_clear() const { return source_.starts_with(kSheetPrefix); }
    [[nodiscard]] bool is_text() const { return extraction_.text.has_value(); }
    [[nodiscard]] bool plays() const { return extraction_.video != nullptr; }
    [[nodiscard]] bool has_file() const { return !is_builtin() && !is_text(); }
    [[nodiscard]] bool is_placeholder() const { return !extraction_.failure.empty(); }
    [[nodiscard]] const Extraction& extraction() const { return extraction_; }
    [[nodiscard]] const Image& image() const { return image_; }
    [[nodiscard]] Pixel size() const { return image_.size(); }

    /// Small, hard-edged and of few colours: drawn with crisp pixels.
    [[nodiscard]] bool is_pixel_art() const { return pixel_art_; }
    /// Pixel art whose single pixels show, so that cracks should keep to their edges. A flat logo
    /// has as few colours, but in broad patches.
    [[nodiscard]] bool shows_its_pixels() const { return shows_its_pixels_; }

    /// Of the pixels, so the same picture has the same one in any file format.
    [[nodiscard]] std::uint64_t checksum() const;

    /// `wanted`, or a lower threshold if no pixel reaches it.
    [[nodiscard]] int usable_alpha_threshold(int wanted) const;

    /// How many runs the pixels with at least that alpha make. It is known without making them.
    [[nodiscard]] std::int64_t runs_with_alpha(int low) const { return runs_by_alpha_.at(low); }
    /// The pixels whose alpha is at least `low` and below `high`.
    [[nodiscard]] RunMask pixels_with_alpha(int low, int high) const;
    /// The same picture without its flat background, or null if it has none or it plays.
    [[nodiscard]] std::shared_ptr<const Sprite> without_background(bool holes = false,
                                                                   WorkMeter meter = {}) const;

private:
    std::string source_;
    Extraction extraction_;
    Image image_;
    int max_alpha_ = 0;
    std::array<std::int64_t, 257> runs_by_alpha_{};
    bool pixel_art_ = false;
    bool shows_its_pixels_ = false;

    // Answers that cost a pass over the pixels. A reset asks again, and so may another thread.
    mutable std::mutex mutex_;
    mutable std::map<std::pair<int, int>, RunMask> masks_;
    mutable std::map<bool, std::shared_ptr<const Sprite>> without_background_;  ///< By `holes`.
};

/// With the options' crop and colour key. `whole` is their frame. Throws Error if the crop is not
/// within it, or nothing visible is left.
std::shared_ptr<const Sprite> part_of(std::shared_ptr<const Sprite> whole,
                                      const PictureOptions& options);

}  // namespace shatterbox
