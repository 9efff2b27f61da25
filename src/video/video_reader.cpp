#include "video/video_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace shatterbox {
namespace {

/// A step back of up to so many frames is taken for playing backward.
constexpr int kLongestStepBack = 8;
/// Going backward, each seek is made to serve up to so many frames.
constexpr int kLongestRunBack = 30;
/// Over a longer gap, it is quicker to seek than to decode on.
constexpr double kLongestGapSeconds = 1;

}  // namespace

int frame_at(const Video& video, double seconds) {
    constexpr double kRounding = 1e-3;  // Frames.
    constexpr double kMostFrames = 1e9;
    return static_cast<int>(std::clamp(seconds * video.fps + kRounding, 0.0, kMostFrames));
}

VideoReader::VideoReader(std::shared_ptr<const Video> video, Options options)
    : video_(std::move(video)),
      options_(options),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

int VideoReader::in_file(int index) const {
    if (!count_) {
        return index;
    }
    return video_->plays == 0 || index / *count_ < video_->plays ? index % *count_ : *count_ - 1;
}

std::optional<int> VideoReader::first_missing() const {
    if (!asked_) {
        return std::nullopt;
    }
    const int ahead = goes_backward_ ? 0 : std::clamp(last_ - *asked_, 0, options_.capacity / 2);
    for (int step = 0; step <= ahead; ++step) {
        if (const int index = in_file(*asked_ + step); !frames_.contains(index)) {
            return index < failed_at_ ? std::optional(index) : std::nullopt;
        }
    }
    return std::nullopt;
}

bool VideoReader::can_reach(const Cursor& cursor, int index) const {
    return cursor.stream && index >= cursor.next &&
           (video_->is_animation ||
            index <= std::max(cursor.next, cursor.sought) + kLongestGapSeconds * video_->fps);
}

int VideoReader::start_for(const Cursor& cursor, int index) const {
    // A stream that gave nothing began beyond the end, so the next begins well before it.
    if (!count_ && !cursor.stream && cursor.first > 0 && cursor.first == cursor.next &&
        index >= cursor.first) {
        const int stated = frame_at(*video_, video_->seconds - 0.5);
        return stated < cursor.first ? stated : cursor.first / 2;
    }
    const int run = goes_backward_ ? std::min(kLongestRunBack, options_.capacity - 2) : 0;
    return std::max(0, index - run);
}

void VideoReader::keep(int index, Image image) {
    frames_[index] = std::make_shared<const Image>(std::move(image));
    if (std::ssize(frames_) <= options_.capacity) {
        return;
    }
    const int asked = asked_.value_or(0);
    const auto wait_for = [&](const auto& entry) {
        const std::int64_t ahead = (entry.first - in_file(asked)) * (goes_backward_ ? -1 : 1);
        // What has gone by goes first, unless an animation is about to come round to it.
        const std::int64_t again = count_ && video_->plays != 1 ? ahead + *count_ : kEndless;
        return ahead >= 0 ? ahead : std::min(again, options_.capacity / 2 - ahead);
    };
    // The newest stays, since it may be the last of the file.
    auto newest = frames_.extract(index);
    frames_.erase(std::ranges::max_element(frames_, {}, wait_for));
    frames_.insert(std::move(newest));
}

void VideoReader::decode_toward(int index, Cursor& cursor, std::unique_lock<std::mutex>& lock,
                                const std::stop_token& stop) {
    const bool seeks = !can_reach(cursor, index);
    const int first = seeks ? start_for(cursor, index) : cursor.first;
    lock.unlock();
    if (seeks) {
        cursor = {nullptr, first, first, index};
        cursor.stream = (video_->demuxer.empty() ? open_webp_frames : open_ffmpeg_frames)(
            *video_, options_.size, first);
    }
    std::optional<Image> image = cursor.stream->next(stop);
    const std::string damage = cursor.stream->damage();
    if (!image) {
        cursor.stream.reset();
        if (cursor.next == 0) {
            refuse_video(*video_, "it has no frame");
        }
    }
    lock.lock();
    if (image) {
        keep(cursor.next++, *std::move(image));
        damage_ = damage_.empty() ? damage : damage_;
    } else if (cursor.next > cursor.first || count_) {
        count_ = cursor.next;
    }
}

void VideoReader::run(const std::stop_token& stop) {
    Cursor cursor;
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [this] { return first_missing().has_value(); }) &&
           !stop.stop_requested()) {
        const int index = first_missing().value_or(0);
        try {
            decode_toward(index, cursor, lock, stop);
        } catch (const std::exception&) {
            cursor = {};
            if (!lock) {
                lock.lock();
            }
            failure_ = std::current_exception();
            failed_at_ = index;
        }
        changed_.notify_all();
    }
}

std::shared_ptr<const Image> VideoReader::frame(int index, std::chrono::milliseconds patience,
                                                int last) {
    std::unique_lock lock(mutex_);
    if (asked_ && index != *asked_) {
        goes_backward_ = index < *asked_ && *asked_ - index <= kLongestStepBack;
    }
    asked_ = index;
    last_ = last;
    changed_.notify_all();
    changed_.wait_for(lock, patience, [&] {
        return frames_.contains(in_file(index)) || in_file(index) >= failed_at_;
    });
    if (const auto found = frames_.find(in_file(index)); found != frames_.end()) {
        return found->second;
    }
    if (in_file(index) >= failed_at_) {
        std::rethrow_exception(failure_);
    }
    return nullptr;
}

std::shared_ptr<const Image> VideoReader::nearest() const {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::min_element(frames_, {}, [&](const auto& entry) {
        return std::abs(entry.first - in_file(asked_.value_or(0)));
    });
    return found != frames_.end() ? found->second : nullptr;
}

std::optional<std::string> VideoReader::take_warning() {
    const std::scoped_lock lock(mutex_);
    if (damage_.empty() || std::exchange(has_warned_, true)) {
        return std::nullopt;
    }
    return fmt::format("{}: the video is damaged in places, so some frames may be wrong ({})",
                       video_->name, damage_);
}

}  // namespace shatterbox
