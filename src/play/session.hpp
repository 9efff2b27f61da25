#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/simulation.hpp"

namespace shatterbox {

/// One scene, any number of images, or both; the showcase if there are no files.
Scene open_files(const std::vector<std::string>& files);

/// A scene being played, by its own script and by the player. The window and `run` both use this.
class Session {
public:
    /// Applies the actions of tick 0.
    Session(Scene scene, const Settings& flags);

    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Simulation& simulation() const { return simulation_; }
    [[nodiscard]] const Stage& stage() const { return simulation_.stage(); }
    [[nodiscard]] std::optional<double> last_strike_ms() const { return last_strike_ms_; }
    [[nodiscard]] std::string report() const;

    /// Scripted actions that found nothing to act on, since the last call.
    std::vector<std::string> take_warnings();

    /// One step, then the script's actions for the new tick.
    void advance();

    /// False if the action found nothing to act on.
    bool act(const Action& action);

    /// Back to tick 0, with the player's settings and added pictures.
    void reset();

    /// Adds a picture near `point`, or switches to a scene. Throws Error, with nothing changed, if
    /// the file is bad.
    void open(const std::string& file, Vec2 point);

private:
    void start();
    void play_script();

    Scene scene_;
    Simulation simulation_;
    std::size_t next_scripted_ = 0;
    std::vector<float> tick_ms_;
    std::optional<double> last_strike_ms_;
    std::vector<std::string> warnings_;
};

}  // namespace shatterbox
