#include "record/block_file.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "platform/error.hpp"

namespace shatterbox {

void check_sound_file(const std::ios& file) {
    if (file.fail()) {
        throw Error(fmt::format("cannot keep the clip's sound on the disk: {}",
                                std::generic_category().message(errno)));
    }
}

BlockFile::BlockFile(std::filesystem::path path)
    : path_(std::move(path)),
      file_(path_, std::ios::binary | std::ios::in | std::ios::out | std::ios::trunc) {
    check_sound_file(file_);
}

BlockFile::~BlockFile() {
    file_.close();
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
}

void BlockFile::add(const Entry& entry) {
    check_sound_file(file_.write(reinterpret_cast<const char*>(&entry), sizeof(entry)));
    ++count_;
}

BlockFile::Entry BlockFile::read(std::int64_t index) {
    Entry entry;
    if (index >= 0 && index < count_) {
        if (std::exchange(next_read_, index + 1) != index) {
            file_.seekg(index * std::streamoff{sizeof(entry)});
        }
        check_sound_file(file_.read(reinterpret_cast<char*>(&entry), sizeof(entry)));
    }
    return entry;
}

}  // namespace shatterbox
