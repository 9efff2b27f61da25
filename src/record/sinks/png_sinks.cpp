#include "record/sinks/png_sinks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <utility>

#include "formats/atlas.hpp"
#include "image/codec.hpp"
#include "platform/background.hpp"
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

/// The image and the list of one page.
std::vector<fs::path> files_of_page(const ClipSpec& spec, int page) {
    const fs::path first = sheet_file(spec);
    return {page_file(first, page, first.extension().string()), page_file(first, page, ".json")};
}

/// Unless the columns are given, it is as near a square as they come. A page has at least one
/// frame.
SheetLayout layout_of(const ClipSpec& spec) {
    const int count = std::max(1, spec.frames);
    const Pixel room = glm::max((spec.sheet_size + spec.padding) / (spec.size + spec.padding), 1);
    const int square = std::min(
        count, static_cast<int>(std::ceil(std::sqrt(1.0 * count * spec.size.y / spec.size.x))));
    const int least = (count + room.y - 1) / room.y;
    const int columns = spec.columns > 0 ? spec.columns : std::max(square, least);
    return {spec.size, std::min(columns, room.x), count, spec.padding, room.y};
}

/// What the two kinds share. Each file is encoded on a thread of its own.
class PngSink : public FrameSink {
public:
    PngSink(ClipSpec its_spec, std::optional<Palette> palette)
        : spec(std::move(its_spec)), palette_(std::move(palette)) {}

    bool ready() override { return has_at_most(kMostAtOnce - 1); }
    [[nodiscard]] std::int64_t bytes() const override { return bytes_; }
    void commit() override { output.commit(); }

protected:
    void add_file(const fs::path& file, Image image) {
        if (palette_) {
            palette_->apply_in_runs(image, spec.slack());
        }
        const PngEffort effort = spec.max_bytes > 0 ? PngEffort::Small : PngEffort::Quick;
        coming_.emplace_back(file, in_background([effort, whole = std::move(image)] {
                                 return encode_png(whole, effort);
                             }));
    }

    /// Writes the files that are encoded, and tells whether no more than `files` are still to come.
    bool has_at_most(std::size_t files) {
        const auto patience = [&] {
            return std::chrono::milliseconds(coming_.size() > files ? 4 : 0);
        };
        for (; !coming_.empty() && is_ready(coming_.front().second, patience());
             coming_.pop_front()) {
            const std::string png = coming_.front().second.get();
            bytes_ += std::ssize(png);
            output.add(coming_.front().first, png);
        }
        return coming_.size() <= files;
    }

    ClipSpec spec;
    Output output;
    int count = 0;

private:
    static constexpr std::size_t kMostAtOnce = 3;

    std::deque<std::pair<fs::path, std::future<std::string>>> coming_;
    std::optional<Palette> palette_;
    std::int64_t bytes_ = 0;
};

class FolderSink : public PngSink {
public:
    using PngSink::PngSink;

    void add(Image frame) override { add_file(spec.out / frame_name(count++), std::move(frame)); }

    bool finish() override {
        if (!has_at_most(0)) {
            return false;
        }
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
        const int page = count / layout_.page_frames() + 1;
        if (count % layout_.page_frames() == 0) {
            page_ = Image(layout_.size_of(page));
        }
        const Pixel corner = layout_.corner_of(count++);
        for (int y = 0; y < spec.size.y; ++y) {
            std::ranges::copy(frame.row(y), page_.row(corner.y + y).subspan(corner.x).begin());
        }
        if (count % layout_.page_frames() == 0 || count == layout_.count) {
            add_file(files_of_page(spec, page).front(), std::exchange(page_, {}));
        }
    }

    bool finish() override {
        if (!has_at_most(0)) {
            return false;
        }
        // The later pages of a longer clip must not be left beside this one.
        const int old_pages = later_pages_of(files_of_page(spec, 1).back()) + 1;
        for (int page = layout_.pages() + 1; page <= old_pages; ++page) {
            for (const fs::path& file : files_of_page(spec, page)) {
                output.remove(file);
            }
        }
        for (int page = layout_.pages(); page >= 1; --page) {
            output.add(files_of_page(spec, page).back(),
                       format_sheet_index(sheet_file(spec), layout_, page, spec.out.stem().string(),
                                          spec.fps));
        }
        return true;
    }

private:
    SheetLayout layout_ = layout_of(spec);
    Image page_;
};

}  // namespace

std::optional<std::string> note_on_pages(const ClipSpec& spec) {
    const SheetLayout layout = layout_of(spec);
    if (spec.format != ClipFormat::Sheet ||
        (layout.pages() == 1 && layout.columns >= spec.columns)) {
        return std::nullopt;
    }
    return fmt::format("to keep within {} pixels a side, it has {} columns on {} page{}",
                       spec.sheet_size, layout.columns, layout.pages(),
                       layout.pages() > 1 ? "s" : "");
}

void check_png_output(const ClipSpec& spec) {
    if (!spec.out.has_extension() && !fs::is_directory(spec.out)) {
        if (fs::exists(spec.out)) {
            throw Error(fmt::format("{}: is a file, and a name with no extension must be a folder",
                                    spec.out.string()));
        }
        check_output_file(spec.out, false);
        return;
    }
    if (spec.format != ClipFormat::Sheet) {
        for (const fs::path& file : frames_in(spec.out)) {
            check_output_file(file, spec.force);
        }
        return;
    }
    // A file with the name of a later page may be another clip, which no one has asked to replace.
    const int old_pages = later_pages_of(files_of_page(spec, 1).back()) + 1;
    for (int page = 1; page <= layout_of(spec).pages(); ++page) {
        for (const fs::path& file : files_of_page(spec, page)) {
            if (page > old_pages && fs::exists(file)) {
                throw Error(
                    fmt::format("{}: already exists, and page {} of the sheet would replace it; "
                                "give the sheet another name",
                                file.string(), page));
            }
            check_output_file(file, spec.force);
        }
    }
}

std::unique_ptr<FrameSink> make_png_sink(const ClipSpec& spec, std::optional<Palette> palette) {
    if (spec.format == ClipFormat::Sheet) {
        return std::make_unique<SheetSink>(spec, std::move(palette));
    }
    return std::make_unique<FolderSink>(spec, std::move(palette));
}

}  // namespace shatterbox
