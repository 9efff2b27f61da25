#include "record/spool.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "platform/error.hpp"

namespace shatterbox {
namespace {

/// Looking only for runs is three times as quick, and a difference has little else to find.
std::string deflated(std::span<std::byte> bytes) {
    constexpr int kMemoryLevel = 9;
    z_stream stream{};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS, kMemoryLevel, Z_RLE) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, decltype(&deflateEnd)> guard(&stream, deflateEnd);
    std::string packed(deflateBound(&stream, static_cast<uLong>(bytes.size())), '\0');
    stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    return packed;
}

}  // namespace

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
    const std::string packed = deflated(difference);
    file_.seekp(starts_.back()).write(packed.data(), std::ssize(packed)).flush();
    check();
    starts_.push_back(starts_.back() + std::ssize(packed));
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
