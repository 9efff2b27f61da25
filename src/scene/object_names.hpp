#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>

#include "scene/action.hpp"

namespace shatterbox {

/// The names that an action in a scene file may use.
class ObjectNames {
public:
    ObjectNames() = default;
    /// Starts with the names of these objects.
    explicit ObjectNames(const std::vector<SceneObject>& objects);

    [[nodiscard]] bool has(const std::string& name) const { return names_.contains(name); }
    /// In alphabetical order.
    [[nodiscard]] std::vector<std::string_view> all() const;
    /// False if it is taken.
    bool add(const std::string& name) { return names_.emplace(name, 0).second; }
    /// Adds the name if it is free, and notes which object has it.
    void give(const std::string& name, int object) { names_[name] = object; }
    /// The object that the name was given to, if it is taken.
    [[nodiscard]] std::optional<int> find(const std::string& name) const;
    /// Frees the name, for a default one too.
    void remove(const std::string& name);
    /// Adds the name that the stage would give the next object made from this sprite.
    std::string add_default(const Sprite& sprite);
    /// Adds the names of what the action brings in. For a `place`, gives its object's.
    std::optional<std::string> add_newcomers(const Action& action);

private:
    std::unordered_map<std::string, int> names_;
    std::map<std::string, int> last_number_;  ///< By stem.
};

}  // namespace shatterbox
