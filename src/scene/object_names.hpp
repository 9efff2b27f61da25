#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_set>

#include "scene/action.hpp"

namespace shatterbox {

/// The names that an action in a scene file may use.
class ObjectNames {
public:
    [[nodiscard]] bool has(const std::string& name) const { return names_.contains(name); }
    /// In alphabetical order.
    [[nodiscard]] std::vector<std::string_view> all() const;
    /// False if it is taken.
    bool add(const std::string& name) { return names_.insert(name).second; }
    /// Frees the name, for a default one too.
    void remove(const std::string& name);
    /// Adds the name that the stage would give the next object made from this sprite.
    std::string add_default(const Sprite& sprite);
    /// Adds the names of what the action brings in. For a `place`, gives its object's.
    std::optional<std::string> add_newcomers(const Action& action);

private:
    std::unordered_set<std::string> names_;
    std::map<std::string, int> last_number_;  ///< By stem.
};

}  // namespace shatterbox
