#pragma once

#include <atomic>
#include <cstddef>
#include <future>

namespace shatterbox {

/// Calls task(i) for each i below `count`, lowest first, on two threads if that `pays`. The tasks
/// must share nothing that they change.
template <class Task>
void in_parallel(std::size_t count, bool pays, Task task) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            task(index);
        }
    };
    std::future<void> helper =
        std::async(pays ? std::launch::async | std::launch::deferred : std::launch::deferred, work);
    work();
    helper.get();
}

}  // namespace shatterbox
