#include "platform/files.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <memory>
#include <system_error>

#include "platform/error.hpp"
#include "platform/names.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

std::error_code last_error() {
    return {errno, std::generic_category()};
}

[[noreturn]] void fail(const fs::path& path, std::string_view verb, std::error_code cause) {
    throw Error(fmt::format("{}: cannot {}: {}", path.string(), verb, cause.message()));
}

fs::path folder_of(const fs::path& path) {
    return path.has_parent_path() ? path.parent_path() : fs::path(".");
}

fs::path home_folder() {
    const char* home = std::getenv("HOME");
    return home != nullptr ? fs::path(home) : fs::temp_directory_path();
}

/// A device or a pipe, such as /dev/stdout: renaming over it would destroy it.
bool is_stream(const fs::path& path) {
    std::error_code missing;
    return fs::is_other(fs::status(path, missing));
}

std::error_code write_in_place(const fs::path& path, std::string_view bytes, Flush flush) {
    File file(std::fopen(path.c_str(), "wb"));
    if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
        (flush == Flush::ToDisk &&
         (std::fflush(file.get()) != 0 || (fsync(fileno(file.get())) != 0 && errno != EINVAL))) ||
        std::fclose(file.release()) != 0) {
        return last_error();
    }
    return {};
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t max_bytes) {
    const File file(std::fopen(path.c_str(), "rb"));
    if (!file) {
        fail(path, "open the file", last_error());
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
            fail(path, "read the file", last_error());
        }
        check_size(bytes.size());
    }
    return bytes;
}

std::string peek_file(const fs::path& path, std::size_t count) {
    std::error_code not_a_file;
    const std::uintmax_t size = fs::file_size(path, not_a_file);
    const File file(not_a_file ? nullptr : std::fopen(path.c_str(), "rb"));
    if (!file) {
        return {};
    }
    std::string bytes(std::min<std::uintmax_t>(count, size), '\0');
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
    return bytes;
}

void write_file(const fs::path& path, std::string_view bytes, Flush flush) {
    std::error_code cause;
    if (is_stream(path)) {
        cause = write_in_place(path, bytes, Flush::No);
    } else {
        // A link stays a link, and a private file stays private.
        std::error_code is_new;
        const fs::file_status old = fs::status(path, is_new);
        const fs::path linked =
            fs::is_symlink(path, is_new) ? fs::canonical(path, is_new) : fs::path();
        const fs::path& target = linked.empty() ? path : linked;
        const fs::path draft = folder_of(target) / fmt::format(".shatterbox-{}.tmp", getpid());
        cause = write_in_place(draft, bytes, flush);
        if (!cause && fs::is_regular_file(old)) {
            fs::permissions(draft, old.permissions(), is_new);
        }
        if (!cause) {
            fs::rename(draft, target, cause);
        }
        if (cause) {
            std::error_code never_made;
            fs::remove(draft, never_made);
        }
    }
    if (cause) {
        fail(path, "write the file", cause);
    }
}

void move_file(const fs::path& from, const fs::path& to) {
    std::error_code cause;
    fs::rename(from, to, cause);
    if (cause) {
        fail(to, "write the file", cause);
    }
}

fs::path set_aside(const fs::path& file) {
    const auto numbered = [&](int number) {
        return fs::path(file).replace_extension(
            fmt::format(".unreadable{}{}", number > 1 ? fmt::format("-{}", number) : "",
                        file.extension().string()));
    };
    int number = 1;
    for (std::error_code missing; fs::exists(numbered(number), missing);) {
        ++number;
    }
    move_file(file, numbered(number));
    return numbered(number);
}

void check_output_file(const fs::path& path, bool force) {
    if (is_stream(path)) {
        return;
    }
    std::error_code missing;
    if (fs::is_directory(path, missing)) {
        fail(path, "write the file", std::make_error_code(std::errc::is_a_directory));
    }
    if (!force && fs::exists(path, missing)) {
        throw Error(fmt::format("{}: already exists; add --force to replace it", path.string()));
    }
    if (access((folder_of(path) / "").c_str(), W_OK) != 0) {
        fail(path, "write the file", last_error());
    }
}

void make_folder(const fs::path& path) {
    std::error_code cause;
    fs::create_directories(path, cause);
    if (cause) {
        fail(path, "create the folder", cause);
    }
}

bool is_numbered_file(std::string_view name, std::string_view prefix, std::string_view suffix) {
    const std::size_t digits_end = name.find_first_not_of("0123456789", prefix.size());
    return name.starts_with(prefix) && digits_end != std::string_view::npos &&
           digits_end >= prefix.size() + 4 && name.substr(digits_end) == suffix;
}

std::string extension_of(const fs::path& path) {
    return folded(path.extension().string());
}

ScratchFolder::ScratchFolder(const fs::path& beside) {
    std::string name = fs::absolute(folder_of(beside) / ".shatterbox-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) {
        fail(beside, "write the file", last_error());
    }
    path_ = name;
}

ScratchFolder::~ScratchFolder() {
    std::error_code left_behind;
    fs::remove_all(path_, left_behind);
}

fs::path config_folder() {
    const char* chosen = std::getenv("XDG_CONFIG_HOME");
    return (chosen != nullptr && fs::path(chosen).is_absolute() ? chosen
                                                                : home_folder() / ".config") /
           "shatterbox";
}

fs::path fresh_output_path(std::string_view extension) {
    return fresh_path(access(".", W_OK) == 0 ? fs::current_path() : home_folder(), extension);
}

fs::path fresh_path(const fs::path& folder, std::string_view extension) {
    const std::time_t now = std::time(nullptr);
    std::tm local{};
    std::array<char, 64> stem{};
    std::strftime(stem.data(), stem.size(), "%Y%m%d-%H%M%S", localtime_r(&now, &local));
    fs::path path = folder / fmt::format("{}{}{}", kFreshPrefix, stem.data(), extension);
    std::error_code unreadable;
    for (int number = 2; fs::exists(path, unreadable); ++number) {
        path = folder / fmt::format("{}{}-{}{}", kFreshPrefix, stem.data(), number, extension);
    }
    return path;
}

}  // namespace shatterbox
