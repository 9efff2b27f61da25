#include "record/png_sinks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/atlas.hpp"
#include "image/codec.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "platform/output.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

std::string frame_name(int index) {
    return fmt::format("frame_{:05}.png", index + 1);
}

std::vector<fs::path> frames_in(const fs::path& folder) {
    std::vector<fs::path> frames;
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, missing)) {
        if (is_numbered_file(entry.path().filename().string(), "frame_", ".png")) {
            frames.push_back(entry.path());
        }
    }
    return frames;
}

fs::path sheet_file(const ClipSpec& spec) {
    return spec.out.has_extension() ? spec.out : spec.out / "sheet.png";
}

fs::path sheet_index_file(const ClipSpec& spec) {
    return sheet_file(spec).replace_extension(".json");
}

/// Columns and rows, as near a square as they come.
Pixel sheet_grid(const ClipSpec& spec) {
    const int columns = std::clamp(
        static_cast<int>(std::ceil(std::sqrt(1.0 * spec.frames * spec.size.y / spec.size.x))), 1,
        std::min(spec.frames, kMaxImageSide / spec.size.x));
    return {columns, (spec.frames + columns - 1) / columns};
}

class FolderSink : public FrameSink {
public:
    explicit FolderSink(fs::path out) : out_(std::move(out)) {}

    void add(Image frame) override {
        output_.add(out_ / frame_name(count_++), encode_png(frame, PngEffort::Quick));
    }

    bool finish() override {
        // The tail of a longer clip must not play on after this one.
        for (int index = count_; fs::exists(out_ / frame_name(index)); ++index) {
            output_.remove(out_ / frame_name(index));
        }
        output_.commit();
        return true;
    }

private:
    fs::path out_;
    Output output_;
    int count_ = 0;
};

class SheetSink : public FrameSink {
public:
    explicit SheetSink(ClipSpec spec)
        : spec_(std::move(spec)), grid_(sheet_grid(spec_)), sheet_(grid_ * spec_.size) {}

    void add(Image frame) override {
        const Pixel corner = Pixel(count_ % grid_.x, count_ / grid_.x) * spec_.size;
        for (int y = 0; y < spec_.size.y; ++y) {
            std::ranges::copy(frame.row(y), sheet_.row(corner.y + y).subspan(corner.x).begin());
        }
        ++count_;
    }

    bool finish() override {
        const fs::path file = sheet_file(spec_);
        Output output;
        output.add(file, encode_png(sheet_, PngEffort::Quick));
        output.add(sheet_index_file(spec_), format_sheet_index(file.filename().string(), spec_.size,
                                                               grid_.x, count_, spec_.fps));
        output.commit();
        return true;
    }

private:
    ClipSpec spec_;
    Pixel grid_;
    Image sheet_;
    int count_ = 0;
};

}  // namespace

void check_png_output(const ClipSpec& spec) {
    const bool is_sheet = spec.format == ClipFormat::Sheet;
    if (is_sheet && sheet_grid(spec).y > kMaxImageSide / spec.size.y) {
        throw UsageError(
            fmt::format("{} frames of {}x{} do not fit a sheet of {} pixels a side; lower --size, "
                        "--fps or --seconds",
                        spec.frames, spec.size.x, spec.size.y, kMaxImageSide));
    }
    if (!spec.out.has_extension() && !fs::is_directory(spec.out)) {
        if (fs::exists(spec.out)) {
            throw Error(fmt::format("{}: is a file, and a name with no extension must be a folder",
                                    spec.out.string()));
        }
        check_output_file(spec.out, false);
        return;
    }
    for (const fs::path& file :
         is_sheet ? std::vector{sheet_file(spec), sheet_index_file(spec)} : frames_in(spec.out)) {
        check_output_file(file, spec.force);
    }
}

std::unique_ptr<FrameSink> make_png_sink(const ClipSpec& spec) {
    if (spec.format == ClipFormat::Sheet) {
        return std::make_unique<SheetSink>(spec);
    }
    return std::make_unique<FolderSink>(spec.out);
}

}  // namespace shatterbox
