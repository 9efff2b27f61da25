#pragma once

#include <filesystem>
#include <future>
#include <memory>
#include <optional>

#include "play/document.hpp"
#include "play/unsaved.hpp"

namespace shatterbox {

/// Keeps one document's unsaved work on disk, and takes it away once there is none.
class Autosave {
public:
    /// The longest that a change waits, but for the writing of the one before.
    static constexpr double kSecondsBetweenWrites = 1;

    explicit Autosave(UnsavedFolder folder, UnsavedFolder::Entry entry = {});

    /// Writes on another thread. Throws Error for the first of a run of writes that fail.
    void update(const Document& document, double elapsed_seconds);
    /// Gives the file, if there is anything to keep, once it is written. Throws Error.
    std::optional<std::filesystem::path> flush(const Document& document);

private:
    UnsavedFolder folder_;
    std::shared_ptr<UnsavedFolder::Entry>
        entry_;  ///< The writing thread has it while there is one.
    std::optional<Revision> written_;
    double seconds_since_write_ = kSecondsBetweenWrites;
    bool failing_ = false;
    std::future<void> writing_;
};

}  // namespace shatterbox
