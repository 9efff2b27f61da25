#pragma once

#include <algorithm>

#include "sim/stage.hpp"

namespace shatterbox {

/// Finds a stage's pieces by their bodies. It is good until the pieces next change.
class BodyIndex {
public:
    BodyIndex() = default;
    explicit BodyIndex(const Stage& stage) : pieces_(stage.pieces()) {
        for (std::size_t index = 0; index < pieces_.size(); ++index) {
            if (const BodyId body = pieces_[index].body) {
                by_slot_.resize(std::max<std::size_t>(by_slot_.size(), body.slot + 1));
                by_slot_[body.slot] = index;
            }
        }
    }

    [[nodiscard]] std::optional<std::size_t> find(BodyId body) const {
        return body && body.slot < std::ssize(by_slot_) && pieces_[by_slot_[body.slot]].body == body
                   ? std::optional(by_slot_[body.slot])
                   : std::nullopt;
    }

private:
    std::span<const Piece> pieces_;
    std::vector<std::size_t> by_slot_;
};

}  // namespace shatterbox
