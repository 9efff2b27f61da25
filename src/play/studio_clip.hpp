#pragma once

#include <memory>

#include "play/document.hpp"

namespace shatterbox {

/// A scene in the studio, with the shot that says how it is filmed. Its session is never played,
/// and only tells what the settings come to for each object.
class StudioClip : public Document {
public:
    static constexpr const char* kName = "Studio";

    /// A take may bring the `checkpoint` that its play starts from.
    explicit StudioClip(Scene scene, const Settings& sliders = {}, Origin origin = {kName},
                        std::shared_ptr<const Checkpoint> checkpoint = nullptr);

    /// Gives the take's checkpoint while the scene still plays as the take did, and otherwise null.
    [[nodiscard]] std::shared_ptr<const Checkpoint> checkpoint() const;

    [[nodiscard]] Slot slot() const override { return Slot::Studio; }
    [[nodiscard]] Scene replay_scene() const override { return scene(); }

private:
    void show(const Revision& before) override;
    bool play(Action /*action*/) override { return false; }

    std::shared_ptr<const Scene> first_;
    std::shared_ptr<const Checkpoint> checkpoint_;
};

/// True if the two scenes differ only in how they are filmed.
bool plays_alike(Scene a, Scene b);

}  // namespace shatterbox
