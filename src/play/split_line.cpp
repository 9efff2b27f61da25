#include "play/split_line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "platform/error.hpp"
#include "platform/system.hpp"

namespace shatterbox {
namespace {

/// All that decides which pixels go to which shard.
constexpr std::array kCrackSettings{
    Setting::Pattern, Setting::Cracks, Setting::Bend,           Setting::Branch, Setting::Segment,
    Setting::MinArea, Setting::Seed,   Setting::AlphaThreshold, Setting::Shards, Setting::Chips};

}  // namespace

std::vector<std::string> split_arguments(const Session& session) {
    const std::optional<Event>& last = session.last_break();
    if (!last) {
        throw Error("Shatter something first: the command repeats the last strike.");
    }
    const Settings& settings = last->lineage->settings;
    std::vector<std::string> strikes;
    for (const Lineage* step = last->lineage.get(); step != nullptr; step = step->parent.get()) {
        if (!step->strike || std::ranges::any_of(kCrackSettings, [&](Setting each) {
                return step->settings[each] != settings[each];
            })) {
            throw Error(
                "That shard came from a slice, a crumble or other settings, which one command "
                "cannot repeat. "
                "Strike a whole picture, or use File > Export shards.");
        }
        strikes.insert(strikes.begin(),
                       {"--at", fmt::format("{},{}", step->strike->x, step->strike->y)});
    }
    const std::string& source = last->sprite->source();
    std::vector<std::string> arguments{
        "split", last->sprite->has_file() ? full_path(source).string() : source, "--out", "shards"};
    std::ranges::move(last->sprite->extraction().options.arguments(),
                      std::back_inserter(arguments));
    arguments.insert(arguments.end(), strikes.begin(), strikes.end());
    const auto add = [&](Setting setting) {
        const SettingSpec& spec = spec_of(setting);
        const std::optional<std::string_view> name = spec.name_of(settings[setting]);
        arguments.insert(
            arguments.end(),
            {spec.flag(), name ? std::string(*name) : fmt::format("{}", settings[setting])});
    };
    std::ranges::for_each(kCrackSettings, add);
    std::ranges::for_each(std::array{Setting::Tolerance, Setting::Material, Setting::Burst,
                                     Setting::BurstSpin, Setting::Tumble},
                          add);
    if (settings[Setting::Cutout] != 0) {
        arguments.push_back(spec_of(Setting::Cutout).flag());
        if (settings[Setting::CutHoles] != 0) {
            arguments.push_back(spec_of(Setting::CutHoles).flag());
        }
    }
    return arguments;
}

}  // namespace shatterbox
