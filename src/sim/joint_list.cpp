#include "sim/joint_list.hpp"

#include <algorithm>

namespace shatterbox {

void JointList::note_ends(int place) const {
    for (const Hold& hold : joints_[place].holds) {
        if (!hold.is_fixed()) {
            ends_.emplace(hold.object, place);
        }
    }
}

void JointList::forget_ends(int place) {
    for (const Hold& hold : joints_[place].holds) {
        ends_.erase({hold.object, place});
    }
}

void JointList::close_gaps() const {
    if (joints_.size() == size()) {
        return;
    }
    ends_.clear();
    for (int index = 0; index < std::ssize(places_); ++index) {
        if (const int place = std::exchange(places_[index], index); place != index) {
            joints_[index] = std::move(joints_[place]);
        }
        note_ends(index);
    }
    joints_.resize(size());
}

std::span<Joint> JointList::all() {
    close_gaps();
    return joints_;
}

std::span<const Joint> JointList::all() const {
    close_gaps();
    return joints_;
}

std::vector<std::size_t> JointList::places_of(int object) const {
    std::vector<std::size_t> places;
    for (auto end = ends_.lower_bound({object, 0}); end != ends_.end() && end->first == object;
         ++end) {
        places.push_back(end->second);
    }
    return places;
}

std::vector<std::size_t> JointList::indices_of(int object) const {
    close_gaps();
    return places_of(object);
}

void JointList::put(Joint joint, std::optional<std::size_t> index) {
    const int place = index ? places_.at(*index) : static_cast<int>(joints_.size());
    if (index) {
        forget_ends(place);
        joints_[place] = std::move(joint);
    } else {
        places_.push_back(place);
        joints_.push_back(std::move(joint));
    }
    note_ends(place);
}

void JointList::erase(std::size_t index) {
    forget_ends(places_.at(index));
    places_.erase(places_.begin() + static_cast<std::ptrdiff_t>(index));
}

void JointList::erase_of(int object) {
    for (const std::size_t place : places_of(object)) {
        erase(std::ranges::lower_bound(places_, static_cast<int>(place)) - places_.begin());
    }
}

}  // namespace shatterbox
