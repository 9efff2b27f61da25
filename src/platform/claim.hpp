#pragma once

#include <filesystem>
#include <utility>

namespace shatterbox {

/// A hold on a file or a folder that tells other runs that it is in use. It ends with its process,
/// however that ends.
class Claim {
public:
    Claim() = default;
    explicit Claim(const std::filesystem::path& path);
    Claim(Claim&& other) noexcept { *this = std::move(other); }
    Claim& operator=(Claim&& other) noexcept {
        std::swap(descriptor_, other.descriptor_);
        return *this;
    }
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim();

    /// False if another has it, if it is gone, or if its disk has no locks.
    [[nodiscard]] bool held() const { return descriptor_ >= 0; }

private:
    int descriptor_ = -1;
};

}  // namespace shatterbox
