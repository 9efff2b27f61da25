#include "platform/output.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "platform/files.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kScratchPrefix = ".shatterbox-scratch-";

[[noreturn]] void fail(const fs::path& path, std::error_code cause) {
    fail_to("write the file", path, cause);
}

/// Absolute. A link to a file that does not exist yet is followed too.
fs::path followed(const fs::path& path) {
    constexpr int kMostLinks = 40;
    fs::path target = full_path(path);
    std::error_code missing;
    for (int links = 0; !is_stream(target) && fs::is_symlink(target, missing); ++links) {
        if (links == kMostLinks) {
            fail(path, std::make_error_code(std::errc::too_many_symbolic_link_levels));
        }
        target = target.parent_path() / fs::read_symlink(target, missing);
    }
    return target;
}

void refuse_folder(const fs::path& path) {
    if (std::error_code missing; fs::is_directory(path, missing)) {
        fail(path, std::make_error_code(std::errc::is_a_directory));
    }
}

void require_folder(const fs::path& path) {
    if (const std::error_code cause =
            is_stream(path) ? std::error_code() : folder_obstacle(followed(path).parent_path())) {
        fail(path, cause);
    }
}

bool is_scratch(const fs::path& folder) {
    return folder.filename().string().starts_with(kScratchPrefix);
}

void clear_abandoned(const fs::path& folder) {
    std::error_code unreadable;
    for (fs::directory_iterator entry(folder, unreadable); entry != fs::directory_iterator();
         entry.increment(unreadable)) {
        if (const Claim claim = is_scratch(entry->path()) ? Claim(entry->path()) : Claim();
            claim.held()) {
            std::error_code stays;
            fs::remove_all(entry->path(), stays);
        }
    }
}

std::error_code write_bytes(const fs::path& path, std::string_view bytes, Flush flush) {
    File file = open_file(path, "wb");
    if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
        (flush == Flush::ToDisk && !flush_to_disk(*file)) || std::fclose(file.release()) != 0) {
        return last_error();
    }
    return {};
}

std::error_code pour(const fs::path& draft, const fs::path& stream) {
    const File from = open_file(draft, "rb");
    File to = from ? open_file(stream, "wb") : nullptr;
    std::array<char, 65536> block{};
    while (to && std::feof(from.get()) == 0) {
        const std::size_t count = std::fread(block.data(), 1, block.size(), from.get());
        if (std::ferror(from.get()) != 0 ||
            std::fwrite(block.data(), 1, count, to.get()) != count) {
            return last_error();
        }
    }
    return to && std::fclose(to.release()) == 0 ? std::error_code() : last_error();
}

}  // namespace

void check_output_file(const fs::path& path, bool force) {
    refuse_folder(path);
    if (std::error_code missing; !force && !is_stream(path) && fs::exists(path, missing)) {
        throw Error(path.string() + ": already exists; add --force to replace it");
    }
    require_folder(path);
}

ScratchFolder::ScratchFolder(const fs::path& output) {
    fs::path site = is_stream(output) ? fs::temp_directory_path() : followed(output);
    std::error_code missing;
    while (!fs::is_directory(site, missing) && site.has_relative_path()) {
        site = site.parent_path();
    }
    clear_abandoned(site);
    clear_abandoned(site / "..");  // Where it was made while this folder did not exist.
    // Between its making and its claim, another run may take it for abandoned.
    constexpr int kTries = 3;
    for (int tries = 0; tries < kTries && !claim_.held(); ++tries) {
        fs::remove(path_, missing);
        fs::path name = site / kScratchPrefix;
        if (const std::error_code cause = make_unique_folder(name)) {
            fail(output, cause);
        }
        path_ = name;
        claim_ = Claim(path_);
    }
}

ScratchFolder::~ScratchFolder() {
    std::error_code left_behind;
    fs::remove_all(path_, left_behind);
}

fs::path Output::spare_name(const fs::path& target) {
    const fs::path place = is_stream(target) ? target : target.parent_path();
    return scratch_.try_emplace(place, place).first->second.path() / std::to_string(++names_);
}

void Output::add(const fs::path& path, std::string_view bytes, Flush flush) {
    const fs::path draft = spare_name(followed(path));
    if (const std::error_code cause = write_bytes(draft, bytes, flush)) {
        fail(path, cause);
    }
    add_made(path, draft);
}

void Output::add_made(const fs::path& path, const fs::path& made) {
    refuse_folder(path);
    std::error_code is_new;
    if (const fs::file_status old = fs::status(path, is_new); fs::is_regular_file(old)) {
        fs::permissions(made, old.permissions(), is_new);
    }
    entries_.push_back({path, followed(path), made});
}

void Output::remove(const fs::path& path) {
    if (std::error_code missing; fs::is_regular_file(path, missing)) {
        entries_.insert(entries_.begin(), {path, full_path(path), {}});
    }
}

// The old files leave last first and the new ones come first first, so that even if the program is
// killed half way, no index lies beside files that are not its own.
void Output::commit() {
    std::vector<std::pair<fs::path, fs::path>> moves;
    const auto move = [&](const Entry& entry, const fs::path& from, const fs::path& to) {
        if (const std::error_code cause = move_file(from, to)) {
            fail(entry.path, cause);
        }
        moves.emplace_back(from, to);
    };
    const auto has_old = [](const Entry& entry) {
        std::error_code missing;
        return fs::is_regular_file(entry.target, missing);
    };
    try {
        // If only the last has an old self, one step replaces it.
        const bool one_step =
            entries_.empty() || (!entries_.back().draft.empty() &&
                                 std::none_of(entries_.begin(), entries_.end() - 1, has_old));
        for (const Entry& entry : std::views::reverse(entries_)) {
            if (!one_step && has_old(entry)) {
                move(entry, entry.target, spare_name(entry.target));
            }
        }
        for (const Entry& entry : entries_) {
            if (is_stream(entry.target)) {
                if (const std::error_code cause = pour(entry.draft, entry.target)) {
                    fail(entry.path, cause);
                }
            } else if (!entry.draft.empty()) {
                make_folder(entry.target.parent_path());
                move(entry, entry.draft, entry.target);
            }
        }
    } catch (const std::exception&) {
        for (const auto& [from, to] : std::views::reverse(moves)) {
            [[maybe_unused]] const std::error_code stuck = move_file(to, from);
        }
        throw;
    }
    entries_.clear();
}

void write_file(const fs::path& path, std::string_view bytes, Flush flush) {
    require_folder(path);
    Output output;
    output.add(path, bytes, flush);
    output.commit();
}

}  // namespace shatterbox
