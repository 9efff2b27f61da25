#pragma once

#include "image/image.hpp"
#include "platform/output.hpp"

namespace shatterbox {

/// Takes a clip's frames in order. No call waits long, so a window can drive it between frames.
/// Nothing at the output's path changes until `commit`.
class FrameSink {
public:
    FrameSink() = default;
    FrameSink(const FrameSink&) = delete;
    FrameSink(FrameSink&&) = delete;
    FrameSink& operator=(const FrameSink&) = delete;
    FrameSink& operator=(FrameSink&&) = delete;
    virtual ~FrameSink() = default;

    /// Works on the last frame. True once it can take another.
    virtual bool ready() { return true; }
    virtual void add(Image frame) = 0;

    /// True once all is made.
    virtual bool finish() = 0;
    // After that.
    [[nodiscard]] virtual std::int64_t bytes() const = 0;
    virtual void commit() = 0;
};

/// One that makes a single file, in a scratch folder for `out`.
class FileSink : public FrameSink {
public:
    static constexpr const char* kName = "clip";

    FileSink(std::filesystem::path out, const std::filesystem::path& scratch)
        : out_(std::move(out)), made_(scratch / kName) {}

    [[nodiscard]] std::int64_t bytes() const override {
        return static_cast<std::int64_t>(std::filesystem::file_size(made_));
    }

    void commit() override {
        Output output;
        output.add_made(out_, made_);
        output.commit();
    }

protected:
    [[nodiscard]] const std::filesystem::path& out() const { return out_; }
    [[nodiscard]] const std::filesystem::path& made() const { return made_; }

private:
    std::filesystem::path out_;
    std::filesystem::path made_;
};

}  // namespace shatterbox
