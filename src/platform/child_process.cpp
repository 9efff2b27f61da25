#include "platform/child_process.hpp"

#include "platform/numbers.hpp"
#include "platform/stopwatch.hpp"

namespace shatterbox {

bool run_to_end(const std::filesystem::path& program, std::string_view arguments,
                const std::filesystem::path& folder, double seconds) {
    const std::vector<std::string_view> words = split(arguments, ' ');
    ChildProcess child(program, {words.begin(), words.end()}, folder, folder / "log");
    std::optional<int> status;
    for (const Stopwatch waited; !status && waited.milliseconds() < 1000 * seconds;) {
        status = child.finish();
    }
    return status == 0;
}

}  // namespace shatterbox
