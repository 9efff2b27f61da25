#include "platform/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <iomanip>
#include <sstream>
#include <system_error>

#include "platform/names.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

std::string time_as(std::time_t time, const char* layout) {
    const std::tm local = local_time(time);
    std::ostringstream text;
    text << std::put_time(&local, layout);
    return text.str();
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t max_bytes) {
    const File file = open_file(path, "rb");
    if (!file) {
        fail_to("open the file", path, last_error());
    }
    const auto check_size = [&](std::uintmax_t size) {
        if (size > max_bytes) {
            throw Error(fmt::format("{}: the file is larger than the limit of {} MiB",
                                    path.string(), max_bytes >> 20U));
        }
    };
    std::string bytes;
    std::error_code is_pipe;
    if (const std::uintmax_t size = fs::file_size(path, is_pipe); !is_pipe) {
        check_size(size);
        bytes.reserve(size);
    }
    std::array<char, 65536> block{};
    while (std::feof(file.get()) == 0) {
        bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
        if (std::ferror(file.get()) != 0) {
            fail_to("read the file", path, last_error());
        }
        check_size(bytes.size());
    }
    return bytes;
}

std::string peek_file(const fs::path& path, std::size_t count) {
    std::error_code not_a_file;
    const std::uintmax_t size = fs::file_size(path, not_a_file);
    const File file = not_a_file ? nullptr : open_file(path, "rb");
    if (!file) {
        return {};
    }
    std::string bytes(std::min<std::uintmax_t>(count, size), '\0');
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
    return bytes;
}

bool is_same_file(const fs::path& a, const fs::path& b) {
    std::error_code missing;
    return fs::equivalent(a, b, missing);
}

fs::path free_name_beside(const fs::path& file, std::string_view mark) {
    for (int number = 1;; ++number) {
        fs::path name = fs::path(file).replace_filename(
            fmt::format("{}{}{}{}", file.stem().string(), mark,
                        number > 1 ? fmt::format("-{}", number) : "", file.extension().string()));
        if (std::error_code missing; !fs::exists(name, missing)) {
            return name;
        }
    }
}

fs::path set_aside(const fs::path& file) {
    fs::path kept = free_name_beside(file, ".unreadable");
    if (const std::error_code cause = move_file(file, kept)) {
        fail_to("rename the file", file, cause);
    }
    return kept;
}

void make_folder(const fs::path& path) {
    std::error_code cause;
    fs::create_directories(path, cause);
    if (cause) {
        fail_to("create the folder", path, cause);
    }
}

bool is_numbered_file(std::string_view name, std::string_view prefix, std::string_view suffix) {
    const std::size_t digits_end = name.find_first_not_of("0123456789", prefix.size());
    return name.starts_with(prefix) && digits_end != std::string_view::npos &&
           digits_end >= prefix.size() + 4 && name.substr(digits_end) == suffix;
}

std::string time_of_last_write(const fs::path& file) {
    using Clock = std::chrono::system_clock;
    std::error_code missing;
    const auto time = std::chrono::file_clock::to_sys(fs::last_write_time(file, missing));
    return missing ? ""
                   : time_as(Clock::to_time_t(time_point_cast<Clock::duration>(time)),
                             "%Y-%m-%d %H:%M:%S");
}

std::string extension_of(const fs::path& path) {
    return folded(path.extension().string());
}

fs::path pasted_folder() {
    return config_folder() / "pasted";
}

fs::path fresh_output_path(std::string_view extension, Shelf shelf) {
    return fresh_path(output_folder(shelf), extension);
}

fs::path fresh_path(const fs::path& folder, std::string_view extension) {
    const std::string stem = time_as(std::time(nullptr), "%Y%m%d-%H%M%S");
    fs::path path = folder / fmt::format("{}{}{}", kFreshPrefix, stem, extension);
    std::error_code unreadable;
    for (int number = 2; fs::exists(path, unreadable); ++number) {
        path = folder / fmt::format("{}{}-{}{}", kFreshPrefix, stem, number, extension);
    }
    return path;
}

}  // namespace shatterbox
