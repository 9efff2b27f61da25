#pragma once

#include <filesystem>
#include <memory>

namespace shatterbox {

/// A hold on a file or a folder that tells other runs that it is in use. It ends with its process,
/// however that ends.
class Claim {
public:
    Claim() = default;
    explicit Claim(const std::filesystem::path& path);

    /// False if another has it, if it is gone, or if its disk has no locks.
    [[nodiscard]] bool held() const { return hold_ != nullptr; }

private:
    struct Release {
        void operator()(void* hold) const;
    };

    std::unique_ptr<void, Release> hold_;
};

}  // namespace shatterbox
