#pragma once

#include <chrono>
#include <future>
#include <utility>

namespace shatterbox {

/// Runs the task on a thread of its own. Destroying the future waits for it.
template <class Task>
auto in_background(Task task) {
    return std::async(std::launch::async, std::move(task));
}

template <class Result>
bool is_ready(const std::future<Result>& future, std::chrono::milliseconds patience = {}) {
    return future.wait_for(patience) == std::future_status::ready;
}

}  // namespace shatterbox
