#pragma once

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <system_error>

#include "platform/error.hpp"

namespace shatterbox {

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

inline std::error_code last_error() {
    return {errno, std::generic_category()};
}

[[noreturn]] inline void fail_to(const std::string& verb, const std::filesystem::path& path,
                                 std::error_code cause) {
    throw Error(path.string() + ": cannot " + verb + ": " + cause.message());
}

}  // namespace shatterbox
