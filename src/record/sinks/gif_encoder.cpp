#include <fmt/core.h>
#include <gif_lib.h>

#include <bit>

#include "platform/bytes.hpp"
#include "platform/error.hpp"
#include "record/sinks/animation_encoder.hpp"

namespace shatterbox {
namespace {

constexpr double kDitherLevels = 3;

class GifEncoder : public AnimationEncoder {
public:
    GifEncoder(ClipSpec spec, Palette palette)
        : spec_(std::move(spec)), palette_(std::move(palette)) {
        int cause = 0;
        file_.reset(EGifOpen(&bytes_, append, &cause));
        if (!file_) {
            throw std::bad_alloc();
        }
        std::vector<GifColorType> colours;
        for (const Rgba colour : palette_.colours()) {
            colours.push_back({colour.r, colour.g, colour.b});
        }
        colours.resize(std::bit_ceil(colours.size() + 1));
        const ColorMapObject map{static_cast<int>(colours.size()), std::countr_zero(colours.size()),
                                 false, colours.data()};
        EGifSetGifVersion(file_.get(), true);
        check(EGifPutScreenDesc(file_.get(), spec_.size.x, spec_.size.y, 8, clear(), &map));
        if (spec_.plays != 1) {
            put_repeats(std::max(0, spec_.plays - 1));
        }
        head_ = std::exchange(bytes_, {});
    }

    [[nodiscard]] std::string head(std::int64_t /*file_bytes*/) const override { return head_; }
    std::string tail() override { return put_waiting(Image(spec_.size)) + ";"; }

    // How a frame is stored depends on the next, so each waits for that.
    std::string encode(Image frame, int index) override {
        if (spec_.quality < 1) {
            palette_.apply_in_runs(frame, spec_.slack());
        } else {
            palette_.apply(frame, spec_.pixel ? 0 : kDitherLevels);
        }
        std::string bytes = index > 0 ? put_waiting(frame) : "";
        waiting_ = std::move(frame);
        waiting_index_ = index;
        return bytes;
    }

private:
    /// How often it plays again after the first time. 0 is for ever.
    void put_repeats(int count) {
        constexpr std::string_view kLooping = "NETSCAPE2.0";
        const std::string block = "\1" + little_bytes(2, {count});
        check(EGifPutExtensionLeader(file_.get(), APPLICATION_EXT_FUNC_CODE));
        check(EGifPutExtensionBlock(file_.get(), kLooping.size(), kLooping.data()));
        check(EGifPutExtensionBlock(file_.get(), static_cast<int>(block.size()), block.data()));
        check(EGifPutExtensionTrailer(file_.get()));
    }

    // A GIF cannot make one pixel clear again, only wipe all of a frame after showing it.
    std::string put_waiting(const Image& next) {
        const bool wipes = spec_.transparent() &&
                           !std::ranges::equal(waiting_.pixels(), next.pixels(),
                                               [](Rgba now, Rgba then) { return then.a >= now.a; });
        const Patch patch =
            patch_between(wipes && waiting_index_ > 0 ? Image(spec_.size) : shown_, waiting_, true);
        shown_ = wipes ? Image(spec_.size) : std::move(waiting_);

        const GraphicsControlBlock control{wipes ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT, false,
                                           delay_of(waiting_index_, spec_.fps, 100), clear()};
        std::array<GifByteType, 4> block{};
        EGifGCBToExtension(&control, block.data());
        check(EGifPutExtension(file_.get(), GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()));
        const Pixel size = patch.pixels.size();
        check(EGifPutImageDesc(file_.get(), patch.corner.x, patch.corner.y, size.x, size.y, false,
                               nullptr));
        std::vector<GifPixelType> indices(patch.pixels.pixels().size());
        std::ranges::transform(patch.pixels.pixels(), indices.begin(), [this](Rgba pixel) {
            return static_cast<GifPixelType>(pixel.a == 0 ? clear() : palette_.nearest(pixel));
        });
        check(EGifPutLine(file_.get(), indices.data(), size.x * size.y));
        return std::exchange(bytes_, {});
    }

    struct Close {
        void operator()(GifFileType* file) const { EGifCloseFile(file, nullptr); }
    };

    static int append(GifFileType* file, const GifByteType* bytes, int count) {
        static_cast<std::string*>(file->UserData)
            ->append(reinterpret_cast<const char*>(bytes), count);
        return count;
    }

    /// The index after the palette's last.
    [[nodiscard]] int clear() const { return static_cast<int>(palette_.colours().size()); }

    void check(int result) const {
        if (result != GIF_OK) {
            throw Error(fmt::format("cannot encode a GIF: {}", GifErrorString(file_->Error)));
        }
    }

    ClipSpec spec_;
    Palette palette_;
    std::string head_;
    std::string bytes_;
    Image shown_;  ///< What the waiting frame is drawn over.
    Image waiting_;
    int waiting_index_ = 0;
    std::unique_ptr<GifFileType, Close> file_;
};

}  // namespace

std::unique_ptr<AnimationEncoder> make_gif_encoder(const ClipSpec& spec, Palette palette) {
    return std::make_unique<GifEncoder>(spec, std::move(palette));
}

}  // namespace shatterbox
