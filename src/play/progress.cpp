#include "play/progress.hpp"
#include <fmt/core.h>
#include "platform/error.hpp"
#include "platform/files.hpp"

namespace shatterbox {
namespace fs = std::filesystem;

Progress::Progress(const fs::path& folder)
    : file_(folder / "progress.json"), copy_(folder / "progress.copy.json") {
    const bool has_file = merge(file_);
    const bool has_copy = writable_ && merge(copy_);
    if (has_copy && !has_file) {
        problems_.push_back("Your stars were restored from " + copy_.string());
    }
    if (has_file != has_copy) {
        save();
    }
}

bool Progress::merge(const fs::path& file) {
    try {
        if (std::error_code failure; !fs::exists(file, failure)) {
            return false;
        }
        for (const auto& [level, count] : load_stars(file)) {
            stars_[level] = std::max(stars_[level], count);
        }
        return true;
    } catch (const NewerFileError& error) {
        writable_ = false;
        problems_.push_back(fmt::format("{}. Until then, new stars are not saved.", error.what()));
    } catch (const Error& error) {
        try {
            problems_.push_back(
                fmt::format("{}. It is kept as {}", error.what(), set_aside(file).string()));
        } catch (const Error&) {
            writable_ = false;
            problems_.push_back(fmt::format(
                "{}. It cannot be set aside, so new stars are not saved.", error.what()));
        }
    }
    return false;
}

void Progress::save() {
    try {
        if (writable_) {
            save_stars(stars_, file_);
            save_stars(stars_, copy_);
        }
    } catch (const Error& error) {
        problems_.push_back(fmt::format("Your stars could not be saved: {}", error.what()));
    }
}

int Progress::stars(const std::string& level) const {
    const auto found = stars_.find(level);
    return found != stars_.end() ? found->second : 0;
}

void Progress::record(const std::string& level, int count) {
    if (count > stars(level)) {
        stars_[level] = count;
        merge(file_);  // Another window may have won something meanwhile.
        save();
    }
}

}  // namespace shatterbox
