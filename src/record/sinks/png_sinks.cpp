#include "record/sinks/png_sinks.hpp"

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

/// Unless the columns are given, it is as near a square as they come.
SheetLayout layout_of(const ClipSpec& spec) {
    const int count = std::max(1, spec.frames);
    const int square = std::clamp(
        static_cast<int>(std::ceil(std::sqrt(1.0 * count * spec.size.y / spec.size.x))), 1,
        std::min(count, (kMaxImageSide + spec.padding) / (spec.size.x + spec.padding)));
    return {spec.size, spec.columns > 0 ? spec.columns : square, count, spec.padding};
}

/// What the two kinds share.
class PngSink : public FrameSink {
public:
    PngSink(ClipSpec its_spec, std::optional<Palette> palette)
        : spec(std::move(its_spec)), palette_(std::move(palette)) {}

    [[nodiscard]] std::int64_t bytes() const override { return bytes_; }
    void commit() override { output.commit(); }

protected:
    void add_file(const fs::path& file, Image& image) {
        if (palette_) {
            palette_->apply_in_runs(image, spec.slack());
        }
        const std::string png =
            encode_png(image, spec.max_bytes > 0 ? PngEffort::Small : PngEffort::Quick);
        bytes_ += std::ssize(png);
        output.add(file, png);
    }

    ClipSpec spec;
    Output output;
    int count = 0;

private:
    std::optional<Palette> palette_;
    std::int64_t bytes_ = 0;
};

class FolderSink : public PngSink {
public:
    using PngSink::PngSink;

    void add(Image frame) override { add_file(spec.out / frame_name(count++), frame); }

    bool finish() override {
        // The tail of a longer clip must not play on after this one.
        for (int index = count; fs::exists(spec.out / frame_name(index)); ++index) {
            output.remove(spec.out / frame_name(index));
        }
        return true;
    }
};

class SheetSink : public PngSink {
public:
    using PngSink::PngSink;

    void add(Image frame) override {
        const Pixel corner = layout_.corner_of(count++);
        for (int y = 0; y < spec.size.y; ++y) {
            std::ranges::copy(frame.row(y), sheet_.row(corner.y + y).subspan(corner.x).begin());
        }
    }

    bool finish() override {
        const fs::path file = sheet_file(spec);
        add_file(file, sheet_);
        output.add(sheet_index_file(spec), format_sheet_index(file, layout_, spec.fps));
        return true;
    }

private:
    SheetLayout layout_ = layout_of(spec);
    Image sheet_{layout_.size()};
};

}  // namespace

void check_png_output(const ClipSpec& spec) {
    const bool is_sheet = spec.format == ClipFormat::Sheet;
    if (const SheetLayout layout = layout_of(spec);
        is_sheet &&
        (layout.rows() > (kMaxImageSide + spec.padding) / (spec.size.y + spec.padding) ||
         layout.size().x > kMaxImageSide)) {
        throw UsageError(
            fmt::format("{} frames of {}x{} do not fit a sheet of {} pixels a side; lower --size, "
                        "--fps or --seconds, or change --columns",
                        layout.count, spec.size.x, spec.size.y, kMaxImageSide));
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

std::unique_ptr<FrameSink> make_png_sink(const ClipSpec& spec, std::optional<Palette> palette) {
    if (spec.format == ClipFormat::Sheet) {
        return std::make_unique<SheetSink>(spec, std::move(palette));
    }
    return std::make_unique<FolderSink>(spec, std::move(palette));
}

}  // namespace shatterbox
