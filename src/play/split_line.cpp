#include "play/split_line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "platform/error.hpp"
#include "platform/system.hpp"
#include "play/blows.hpp"
#include "play/layout.hpp"

namespace shatterbox {
namespace {

/// All that decides which pixels go to which shard.
constexpr std::array kCrackSettings{
    Setting::Pattern, Setting::Cracks, Setting::Bend,           Setting::Branch, Setting::Segment,
    Setting::MinArea, Setting::Seed,   Setting::AlphaThreshold, Setting::Shards, Setting::Chips};

/// The pixels to strike in turn, which end with the weak strikes that the last one completed.
std::vector<Pixel> strikes_leading_to(const Event& last) {
    const Settings& settings = last.lineage->settings;
    std::vector<Pixel> pixels;
    for (const Lineage* step = last.lineage.get(); step != nullptr; step = step->parent.get()) {
        const auto differs = [&](Setting each) { return step->settings[each] != settings[each]; };
        if (!step->strike || std::ranges::any_of(kCrackSettings, differs) ||
            std::ranges::any_of(kBlowSettings, differs)) {
            throw Error(
                "That shard came from a slice, a crumble, a load or other settings, which one "
                "command cannot repeat. Strike a whole picture, or use File > Export shards.");
        }
        pixels.insert(pixels.begin(), *step->strike);
    }
    if (last.broken.damage) {
        for (const Dent& dent : last.broken.damage->dents) {
            pixels.insert(pixels.end() - 1, pixel_at(dent.centre));
        }
    }
    return pixels;
}

bool has_same_cracks(const Placed& a, const Placed& b) {
    constexpr double kRounding = 1e-3;  // Pixels.
    if (!a.damage || !b.damage) {
        return a.damage == b.damage;
    }
    return std::ranges::equal(
        a.damage->cracks, b.damage->cracks, [](const Crack& one, const Crack& other) {
            return glm::distance(one.path.back(), other.path.back()) < kRounding;
        });
}

/// Whether all the strikes but the last leave the very piece that the last one broke. A piece's
/// lineage does not tell of its cracks, so the strikes are tried.
bool lead_to(const Placed& broken, std::span<const Pixel> pixels, const Scene& scene,
             const Settings& flags) {
    if (pixels.size() == 1) {
        return !broken.damage;
    }
    Simulation simulation(scene, flags);
    for (const Pixel& pixel : pixels) {
        const std::span<const Piece> pieces = simulation.stage().pieces();
        const auto owner = std::ranges::find_if(
            pieces, [&](const Piece& piece) { return piece.shape->is_solid_at(pixel); });
        if (owner == pieces.end()) {
            return false;
        }
        if (&pixel == &pixels.back()) {
            return owner->shape->solid == broken.shape->solid && has_same_cracks(*owner, broken);
        }
        simulation.shatter_pixel({static_cast<std::size_t>(owner - pieces.begin()), pixel}, 1);
    }
    return false;
}

/// `split` hangs the picture at a size of its own, and the reach must cover the same pixels there.
double reach_in(const Scene& scene, const Event& last) {
    const Placed& broken = last.broken;
    const double metres_per_pixel =
        broken.loose ? std::abs(broken.loose->scale.x) : glm::length(broken.placement.top.x_axis);
    const SettingSpec& spec = spec_of(Setting::Reach);
    const double reach = last.lineage->settings[Setting::Reach] *
                         scene.objects.front().metres_per_pixel() / metres_per_pixel;
    if (reach < spec.min) {
        throw Error("That reach is too short for the split command. Use File > Export shards.");
    }
    return std::min(reach, spec.max);
}

}  // namespace

std::vector<std::string> split_arguments(const Session& session) {
    const std::optional<Event>& last = session.last_break();
    if (!last) {
        throw Error("Shatter something first: the command repeats the last strike.");
    }
    if (last->kind == Event::Kind::Crack) {
        throw Error("The last strike only cracked its piece, so it made no shards to repeat.");
    }
    const Scene scene = scene_of_sprites({last->sprite});
    Settings settings = last->lineage->settings;
    if (settings[Setting::Reach] != kAutomatic) {
        settings.set(Setting::Reach, reach_in(scene, *last));
    }
    const std::vector<Pixel> pixels = strikes_leading_to(*last);
    // The event's picture is cut out already.
    if (!lead_to(last->broken, pixels, scene, Settings{{Setting::Cutout, 0}}.over(settings))) {
        throw Error(
            "Other strikes, a cut or a load had cracked that piece before, which one command "
            "cannot repeat. Strike a whole picture, or use File > Export shards.");
    }
    const std::string& source = last->sprite->source();
    std::vector<std::string> arguments{
        "split", last->sprite->has_file() ? full_path(source).string() : source, "--out", "shards"};
    std::ranges::move(last->sprite->extraction().options.arguments(),
                      std::back_inserter(arguments));
    for (const Pixel pixel : pixels) {
        arguments.insert(arguments.end(), {"--at", fmt::format("{},{}", pixel.x, pixel.y)});
    }
    const auto add = [&](Setting setting) {
        const SettingSpec& spec = spec_of(setting);
        const std::optional<std::string_view> name = spec.name_of(settings[setting]);
        arguments.insert(
            arguments.end(),
            {spec.flag(), name ? std::string(*name) : fmt::format("{}", settings[setting])});
    };
    std::ranges::for_each(kCrackSettings, add);
    if (!is_whole_blow(settings)) {
        std::ranges::for_each(kBlowSettings, add);
    }
    std::ranges::for_each(std::array{Setting::Tolerance, Setting::Material, Setting::Burst,
                                     Setting::BurstSpin, Setting::Tumble},
                          add);
    for (const Setting setting : kPushSettings) {
        if (settings[setting] != 0) {
            add(setting);
        }
    }
    if (settings[Setting::Cutout] != 0) {
        arguments.push_back(spec_of(Setting::Cutout).flag());
        if (settings[Setting::CutHoles] != 0) {
            arguments.push_back(spec_of(Setting::CutHoles).flag());
        }
    }
    return arguments;
}

}  // namespace shatterbox
