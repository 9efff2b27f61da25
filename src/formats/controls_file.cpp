#include "formats/controls_file.hpp"

#include <nlohmann/json.hpp>

#include "formats/json.hpp"

namespace shatterbox {

std::string format_controls(std::span<const NamedBox> controls) {
    Json list = Json::array();
    for (const auto& [name, box] : controls) {
        list.push_back({{"name", name}, {"box", {box.min.x, box.min.y, box.max.x, box.max.y}}});
    }
    return format_json({{"controls", std::move(list)}});
}

}  // namespace shatterbox
