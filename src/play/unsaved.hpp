#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "formats/scene_file.hpp"
#include "formats/unsaved_record.hpp"
#include "platform/claim.hpp"
#include "play/origin.hpp"

namespace shatterbox {

/// Where unsaved work is kept, under the folder of the user's preferences. Each piece of work is an
/// ordinary scene, with copies of its pictures in a folder beside it. It stays until it is saved.
class UnsavedFolder {
public:
    explicit UnsavedFolder(const std::filesystem::path& config)
        : scenes_(config / "unsaved"), notes_(config / "to-offer") {}

    /// A kept scene that is in use or on offer. No other window offers it while this lives.
    struct Entry {
        std::filesystem::path scene;
        UnsavedRecord record{};
        Claim claim{};
        /// The pictures that have been copied, by their addresses, which `pictures` keeps taken.
        std::map<const Sprite*, PictureFile> copies{};
        std::vector<std::shared_ptr<const Sprite>> pictures{};
    };

    [[nodiscard]] const std::filesystem::path& path() const { return scenes_; }
    [[nodiscard]] bool holds(const std::filesystem::path& file) const;
    /// Lists the kept scenes, newest first.
    [[nodiscard]] std::vector<std::filesystem::path> scenes() const;
    /// Gives the name that a kept scene's document had, or none.
    static std::string name_of(const std::filesystem::path& scene);
    /// Says when a kept scene was last changed, and what it was called.
    static std::string describe(const std::filesystem::path& scene);

    /// Claims the scenes that are still to be offered back, newest first. `claimed` are ours
    /// already.
    [[nodiscard]] std::vector<Entry> claim_offers(std::vector<Entry> claimed = {}) const;
    /// Takes over a kept scene. While another document has it, the entry gets no scene of its own
    /// yet.
    [[nodiscard]] Entry adopt(const std::filesystem::path& scene) const;
    /// Loads a kept scene, whose pictures name the user's own files again. Throws Error.
    [[nodiscard]] Scene load(const std::filesystem::path& scene, const LoadOptions& options) const;

    /// Writes into the entry's file. A new entry gets one here, or failing that where a first Save
    /// would go. Throws Error.
    void write(const Scene& scene, const Origin& origin, Entry& entry) const;
    /// The scene stays, and is not offered again.
    void dismiss(const Entry& entry) const;
    void remove(const Entry& entry) const;

private:
    [[nodiscard]] std::filesystem::path note_of(const std::filesystem::path& scene) const {
        return notes_ / scene.stem();
    }
    [[nodiscard]] UnsavedRecord record_of(const std::filesystem::path& scene) const;
    void write_with_parts(const Scene& scene, const Origin& origin, Entry& entry) const;

    std::filesystem::path scenes_;
    std::filesystem::path notes_;  ///< A file here marks the scene of that name as one to offer.
};

}  // namespace shatterbox
