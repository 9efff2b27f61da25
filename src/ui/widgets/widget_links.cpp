#include "ui/widgets/widget_links.hpp"

#include <imgui.h>

namespace shatterbox {

const WidgetLinks& widget_links() {
    return *static_cast<const WidgetLinks*>(ImGui::GetIO().UserData);
}

}  // namespace shatterbox
