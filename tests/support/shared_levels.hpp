#pragma once

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <map>
#include <string>

#include "formats/base64.hpp"
#include "formats/scene_file.hpp"
#include "support/workspace.hpp"

namespace shatterbox {

class SharedLevelTest : public testing::Test {
public:
    /// The keys as a level in which to break things.
    static nlohmann::json level_with(nlohmann::json keys) {
        keys.emplace("goal", nlohmann::json{{"kind", "break"}});
        return keys;
    }
    /// The same as a file that a stranger made, with the bytes of its pictures by name.
    static std::string received(const nlohmann::json& keys,
                                const std::map<std::string, std::string>& pictures = {}) {
        nlohmann::json level = level_with(keys);
        level["pictures"] = nlohmann::json::array();
        for (const auto& [name, bytes] : pictures) {
            level["pictures"].push_back({{"name", name}, {"data", to_base64(bytes)}});
        }
        return level.dump();
    }

    /// From a scene file beside the workspace's pictures.
    [[nodiscard]] Scene own_level(const nlohmann::json& keys) const {
        files.write("private-plan.json", level_with(keys).dump());
        return load_scene(files.path("private-plan.json").string());
    }
    /// Writes it as out.level, and opens that.
    Scene share(const Scene& scene) const {  // NOLINT(modernize-use-nodiscard)
        save_scene(scene, files.path("out.level"));
        return load_scene(files.path("out.level").string());
    }
    /// The bytes of a picture in out.level.
    [[nodiscard]] std::string carried(int index = 0) const {
        return from_base64(files.read_json("out.level")
                               .at("pictures")
                               .at(index)
                               .at("data")
                               .get<std::string>())
            .value_or("");
    }

    Workspace files;
};

}  // namespace shatterbox
