#include "app/split_command.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/console.hpp"
#include "app/unused_flags.hpp"
#include "formats/report.hpp"
#include "formats/shard_folder.hpp"
#include "formats/sprite_file.hpp"
#include "platform/error.hpp"
#include "platform/interruptions.hpp"
#include "platform/safe_names.hpp"
#include "platform/stopwatch.hpp"
#include "play/layout.hpp"
#include "sim/shatter.hpp"
#include "sim/simulation.hpp"

namespace shatterbox {
namespace {

/// A pixel of a piece's faint fringe counts as that piece's nearest solid pixel.
std::optional<Hit> owner_of(const Stage& stage, Pixel pixel) {
    for (std::size_t index = 0; index < stage.pieces().size(); ++index) {
        const Shape& shape = *stage.pieces()[index].shape;
        if (contains(shape.solid, pixel) || contains(shape.fringe, pixel)) {
            return Hit{index, nearest_pixel(shape.solid, centre_of(pixel))};
        }
    }
    return std::nullopt;
}

bool is_only_cracked(const Piece& piece) {
    return piece.damage && !piece.damage->dents.empty();
}

void split(const std::string& image, const std::filesystem::path& folder,
           const SplitCommand& command) {
    const std::shared_ptr<const Sprite> sprite = load_sprite(image, command.settings.picture);
    const Pixel size = sprite->size();
    check_points(command.points, *sprite);
    const Scene scene = command.settings.with_preset(
        command.settings.with_crack_map(scene_of_sprites({sprite}), true));
    Simulation simulation(scene, command.settings.flags);
    AtlasOptions atlas = command.atlas;
    atlas.wanted = atlas.wanted || atlas.page_side || !atlas.prefix.empty();
    prepare_shard_folder(folder, atlas.wanted, command.force);
    print_warnings(scene.warnings);
    const Object& object = simulation.stage().objects().front();
    warn_if_nothing_to_cut_out(*sprite, simulation.stage().settings());
    if (!object.material().breakable) {
        print_message(fmt::format("warning: {}: {} does not break", image, object.material().name));
    }
    const std::vector<Pixel> points =
        command.points.empty() ? std::vector{nearest_pixel(object.whole()->solid, Vec2(size) / 2.0)}
                               : command.points;
    std::vector<double> click_ms;
    for (const Pixel point : points) {
        const Stopwatch stopwatch;
        if (const std::optional<Hit> hit = owner_of(simulation.stage(), point)) {
            simulation.shatter_pixel(*hit, command.depth);
        } else {
            print_message(fmt::format("warning: {}: no piece at {},{}", image, point.x, point.y));
        }
        click_ms.push_back(stopwatch.milliseconds());
    }
    for (const Event& event : simulation.take_events()) {
        if (const std::optional<std::string> warning = warning_of(event)) {
            print_message("warning: " + *warning);
        }
    }
    if (std::ranges::any_of(simulation.stage().pieces(), is_only_cracked)) {
        print_message(fmt::format(
            "warning: {}: a piece is only cracked, since the powers of its strikes add up to less "
            "than 1, and its file shows no cracks",
            image));
    }
    const Interruptions interruptions;
    print_warnings(write_shard_folder(folder, simulation.stage(), 0, atlas));
    if (command.timing) {
        print_result(format_click_times(click_ms));
    }
}

}  // namespace

void execute(const SplitCommand& command) {
    warn_of_unused(command);
    if (command.images.size() == 1) {
        split(command.images.front(), command.folder, command);
        return;
    }
    DistinctNames names;
    int failures = 0;
    for (const std::string& image : command.images) {
        const std::string stem = stem_of(image, names_text(image));
        const std::string folder = names.claim(stem);
        if (folder != stem) {
            print_message(fmt::format("note: {}: its folder is {}", image, folder));
        }
        try {
            split(image, std::filesystem::path(command.folder) / folder, command);
        } catch (const Error& error) {
            if (Interruptions::came()) {
                throw;
            }
            print_message(error.what());
            ++failures;
        }
    }
    if (failures > 0) {
        throw Error(
            fmt::format("{} of {} images could not be split", failures, command.images.size()));
    }
}

}  // namespace shatterbox
