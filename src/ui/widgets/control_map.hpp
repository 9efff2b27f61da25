#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "formats/controls_file.hpp"

namespace shatterbox {

/// Where each control of a frame is, by name, for programs that drive the window.
class ControlMap {
public:
    /// With an empty path it does nothing.
    explicit ControlMap(std::filesystem::path file) : file_(std::move(file)) {}

    [[nodiscard]] const std::vector<NamedBox>& all() const { return controls_; }

    /// Within an ImGui frame, before any control.
    void begin_frame();
    /// Once the frame is on the screen. Throws Error.
    void publish();

private:
    friend void name_area(std::string_view name, const Bounds& box);

    std::filesystem::path file_;
    std::vector<NamedBox> controls_;
    std::string published_;
};

void name_area(std::string_view name, const Bounds& box);
/// The last item, if it can be seen. The "##" of an unseen ImGui label is left out.
void name_item(std::string_view name);

}  // namespace shatterbox
