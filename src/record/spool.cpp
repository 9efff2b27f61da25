#include "record/spool.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <functional>
#include <string>
#include <utility>

#include "platform/error.hpp"

namespace shatterbox {

Spool::Spool(std::filesystem::path file)
    : path_(std::move(file)),
      file_(path_, std::ios::in | std::ios::out | std::ios::binary | std::ios::trunc) {
    check();
}

void Spool::check() const {
    if (!file_) {
        throw Error(fmt::format("cannot keep the clip's frames beside the output: {}",
                                std::generic_category().message(errno)));
    }
}

void Spool::toggle_difference(std::span<std::byte> block) const {
    std::ranges::transform(block, first_, block.begin(), std::bit_xor());
}

void Spool::add(std::span<const std::byte> block) {
    std::vector<std::byte> difference(block.begin(), block.end());
    if (starts_.size() == 1) {
        first_ = difference;
    }
    toggle_difference(difference);
    const auto length = static_cast<uLong>(difference.size());
    uLongf size = compressBound(length);
    std::string packed(size, '\0');
    compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
              reinterpret_cast<const Bytef*>(difference.data()), length, Z_BEST_SPEED);
    file_.seekp(starts_.back()).write(packed.data(), static_cast<std::streamsize>(size)).flush();
    check();
    starts_.push_back(starts_.back() + static_cast<std::streamoff>(size));
}

void Spool::read(std::size_t index, std::span<std::byte> block) {
    std::string packed(starts_.at(index + 1) - starts_[index], '\0');
    file_.seekg(starts_[index]).read(packed.data(), std::ssize(packed));
    check();
    auto size = static_cast<uLongf>(block.size());
    if (uncompress(reinterpret_cast<Bytef*>(block.data()), &size,
                   reinterpret_cast<const Bytef*>(packed.data()),
                   static_cast<uLong>(packed.size())) != Z_OK) {
        throw Error(fmt::format("{}: damaged while recording", path_.string()));
    }
    toggle_difference(block);
}

}  // namespace shatterbox
