#pragma once

#include <chrono>
#include <condition_variable>
#include <exception>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include "video/frame_stream.hpp"

namespace shatterbox {

/// Gives the frames of a video in any order. Another thread decodes them, and keeps a bounded
/// number around the one that was last asked for. After the end, the last frame holds.
class VideoReader {
public:
    struct Options {
        Pixel size{};
        int capacity = 3;  ///< Frames.
    };
    static constexpr int kEndless = std::numeric_limits<int>::max();

    VideoReader(std::shared_ptr<const Video> video, Options options);

    /// Null if it has not come within `patience`. It reads ahead no further than `last`. Throws
    /// Error if the frame cannot be had.
    std::shared_ptr<const Image> frame(int index, std::chrono::milliseconds patience,
                                       int last = kEndless);
    /// The nearest that it has to the one that was last asked for. It may be null.
    [[nodiscard]] std::shared_ptr<const Image> nearest() const;
    /// Gives once what is wrong with frames that could still be shown.
    std::optional<std::string> take_warning();

private:
    /// Only the thread uses it.
    struct Cursor {
        std::unique_ptr<FrameStream> stream;
        int first = 0;
        int next = 0;
        int sought = 0;  ///< The frame that it was opened for.
    };

    // These need the lock.
    /// The frame of the file that shows at `index`, which may be after its end.
    [[nodiscard]] int in_file(int index) const;
    [[nodiscard]] std::optional<int> first_missing() const;
    [[nodiscard]] bool can_reach(const Cursor& cursor, int index) const;
    [[nodiscard]] int start_for(const Cursor& cursor, int index) const;
    void keep(int index, Image image);

    void decode_toward(int index, Cursor& cursor, std::unique_lock<std::mutex>& lock,
                       const std::stop_token& stop);
    void run(const std::stop_token& stop);

    std::shared_ptr<const Video> video_;
    Options options_;

    mutable std::mutex mutex_;
    std::condition_variable_any changed_;
    std::map<int, std::shared_ptr<const Image>> frames_;
    std::optional<int> asked_;
    int last_ = kEndless;
    bool goes_backward_ = false;
    std::optional<int> count_;  ///< It is known once the end has been met.
    std::exception_ptr failure_;
    int failed_at_ = kEndless;  ///< No frame from this one on can be had.
    std::string damage_;
    bool has_warned_ = false;

    std::jthread thread_;  ///< Last, so that it ends before the rest goes.
};

/// The number of the frame that shows at that second.
int frame_at(const Video& video, double seconds);

}  // namespace shatterbox
