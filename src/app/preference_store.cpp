#include "app/preference_store.hpp"

#include "platform/error.hpp"
#include "platform/files.hpp"

namespace shatterbox {

PreferenceStore::PreferenceStore(std::filesystem::path file, const Look& look)
    : file_(std::move(file)) {
    try {
        if (std::error_code missing; std::filesystem::exists(file_, missing)) {
            now_ = load_preferences(file_);
        }
    } catch (const Error& error) {
        std::string problem = std::string(error.what()) + ". The defaults are in use";
        try {
            problem += ", and the file is kept as " + set_aside(file_).string();
        } catch (const Error& stuck) {
            problem += std::string(". ") + stuck.what();
        }
        problem_ = std::move(problem);
    }
    // Only changes are written, so what the flags turn off here is not remembered.
    for (const LookSwitch& each : kLookSwitches) {
        now_.look.*each.member &= look.*each.member;
    }
    written_ = now_;
}

void PreferenceStore::update(double elapsed_seconds) {
    constexpr double kSecondsBetweenWrites = 0.5;
    seconds_to_wait_ -= elapsed_seconds;
    if (seconds_to_wait_ <= 0 && now_ != written_) {
        seconds_to_wait_ = kSecondsBetweenWrites;
        write();
    }
}

void PreferenceStore::write() {
    try {
        if (now_ != written_) {
            save_preferences(now_, file_, written_);
        }
        written_ = now_;
        failing_ = false;
    } catch (const Error& error) {
        if (!std::exchange(failing_, true)) {
            problem_ = std::string("Your preferences cannot be kept: ") + error.what();
        }
    }
}

}  // namespace shatterbox
