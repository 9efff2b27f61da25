#include "platform/child_process.hpp"

#include <algorithm>
#include <array>

#include "platform/numbers.hpp"
#include "platform/stopwatch.hpp"

namespace shatterbox {

void ChildProcess::listen() {
    constexpr std::size_t kMostKept = std::size_t{1} << 20U;
    std::array<char, 4096> block{};
    for (std::size_t heard = 0; heard < kMostKept; heard += block.size()) {
        const std::size_t count = read_some(block);
        if (count == 0) {
            return;
        }
        printed_.append(block.data(), std::min(count, kMostKept - printed_.size()));
    }
}

bool run_to_end(const std::filesystem::path& program, std::string_view arguments,
                const std::filesystem::path& folder, double seconds) {
    const std::vector<std::string_view> words = split(arguments, ' ');
    ChildProcess child(program, {words.begin(), words.end()}, folder);
    std::optional<int> status;
    for (const Stopwatch waited; !status && waited.milliseconds() < 1000 * seconds;) {
        status = child.finish();
    }
    return status == 0;
}

}  // namespace shatterbox
