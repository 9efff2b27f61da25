#include "ui/widgets/control_map.hpp"

#include "platform/output.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {

void ControlMap::begin_frame() {
    controls_.clear();
    ImGui::GetIO().UserData = file_.empty() ? nullptr : this;
    if (ImGui::IsMousePosValid()) {
        const Vec2 mouse = from_imgui(ImGui::GetMousePos());
        name_area("Mouse", {mouse, mouse});
    }
}

void ControlMap::publish() {
    if (file_.empty()) {
        return;
    }
    if (std::string text = format_controls(controls_); text != published_) {
        write_file(file_, text);
        published_ = std::move(text);
    }
}

void name_area(std::string_view name, const Bounds& box) {
    if (auto* map = static_cast<ControlMap*>(ImGui::GetIO().UserData)) {
        map->controls_.push_back({std::string(name), box});
    }
}

void name_item(std::string_view name) {
    if (ImGui::IsItemVisible()) {
        name_area(name.substr(name.starts_with("##") ? 2 : 0), item_bounds(0));
    }
}

}  // namespace shatterbox
