#include "play/origin.hpp"

#include "formats/scene_file.hpp"
#include "platform/files.hpp"

namespace shatterbox {

Origin Origin::of_file(const std::filesystem::path& file) {
    return {file.filename().string(), file,
            std::hash<std::string>()(peek_file(file, kMaxSceneBytes))};
}

bool Origin::has_changed_on_disk() const {
    std::error_code missing;
    return std::filesystem::is_regular_file(file, missing) && of_file(file).digest != digest;
}

}  // namespace shatterbox
