#pragma once

#include <filesystem>
#include <future>
#include <memory>
#include <optional>
#include <vector>

#include "platform/claim.hpp"
#include "play/document.hpp"

namespace shatterbox {

/// Where unsaved arranging is kept, under the folder of the user's preferences.
class UnsavedFolder {
public:
    explicit UnsavedFolder(const std::filesystem::path& config)
        : scenes_(config / "unsaved"), notes_(config / "to-offer") {}

    /// A kept scene that is still to be offered back. No other window offers it while this lives.
    struct Entry {
        std::filesystem::path scene;
        std::filesystem::path origin{};  ///< The file that it is a change of, if any.
        Claim claim{};
    };

    /// Newest first, as is the next.
    [[nodiscard]] std::vector<std::filesystem::path> scenes() const;
    /// With those that are `claimed` already.
    [[nodiscard]] std::vector<Entry> claim_offers(std::vector<Entry> claimed = {}) const;
    /// For a scene that is not on offer. It is empty if the scene is the draft of an open document.
    [[nodiscard]] Entry adopt(const std::filesystem::path& scene) const;
    /// When it was last changed, and what it was called.
    static std::string describe(const std::filesystem::path& scene);
    [[nodiscard]] bool holds(const std::filesystem::path& file) const;

    /// Into the entry's file. A new entry gets one here, or failing that where a first Save would
    /// go, and the oldest make room. Throws Error.
    void write(const Scene& scene, const std::string& name, Entry& entry) const;
    /// The scene stays, and is not offered again.
    void dismiss(const Entry& entry) const;
    void remove(const Entry& entry) const;

private:
    void note(Entry& entry) const;

    std::filesystem::path scenes_;
    std::filesystem::path
        notes_;  ///< One for each entry, named as its scene, that gives its origin.
};

/// Keeps one document's unsaved arranging on disk, and takes it away once there is none.
class Draft {
public:
    /// The longest that a change waits, but for the writing of the one before.
    static constexpr double kSecondsBetweenWrites = 1;

    explicit Draft(UnsavedFolder folder, UnsavedFolder::Entry entry = {});

    /// Writes on another thread. Throws Error for the first of a run of writes that fail.
    void update(const Document& document, double elapsed_seconds);
    /// Gives the file, if there is anything to keep, once it is written. Throws Error.
    std::optional<std::filesystem::path> flush(const Document& document);

private:
    UnsavedFolder folder_;
    std::shared_ptr<UnsavedFolder::Entry> entry_;  ///< The writing thread's while there is one.
    std::optional<Document::State> written_;
    double seconds_since_write_ = kSecondsBetweenWrites;
    bool failing_ = false;
    std::future<void> writing_;
};

}  // namespace shatterbox
