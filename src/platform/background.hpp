#pragma once

#include <chrono>
#include <future>
#include <stop_token>
#include <thread>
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

/// A task on a thread of its own, which is given a stop token. Destroying this asks it to stop, and
/// waits for that.
template <class Result>
class Cancellable {
public:
    template <class Task>
    explicit Cancellable(Task task) {
        std::packaged_task<Result(std::stop_token)> packaged(std::move(task));
        result = packaged.get_future();
        thread_ = std::jthread(std::move(packaged));
    }

    void cancel() { thread_.request_stop(); }

    std::future<Result> result;

private:
    std::jthread thread_;
};

}  // namespace shatterbox
