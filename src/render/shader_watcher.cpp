#include "render/shader_watcher.hpp"

#include "platform/error.hpp"

namespace shatterbox {

bool ShaderWatcher::update(Renderer& renderer) {
    constexpr double kLookEveryMs = 200;
    if (folder_.empty() || (!seen_.empty() && since_look_.milliseconds() < kLookEveryMs)) {
        return false;
    }
    since_look_ = {};
    decltype(seen_) now;
    std::error_code vanished;  // Editors replace files as they save.
    for (const auto& entry : std::filesystem::directory_iterator(folder_, vanished)) {
        now[entry.path()] = entry.last_write_time(vanished);
    }
    if (std::exchange(seen_, now) == now) {
        return false;
    }
    try {
        renderer.load_shaders(folder_);
        error_.clear();
    } catch (const Error& error) {
        error_ = error.what();
    }
    return true;
}

}  // namespace shatterbox
