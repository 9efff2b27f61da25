#include "app/command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>

#include "app/option_values.hpp"
#include "formats/scene_fields.hpp"
#include "formats/sprite_file.hpp"
#include "image/codec.hpp"
#include "platform/build.hpp"
#include "platform/error.hpp"
#include "platform/numbers.hpp"

namespace shatterbox {
namespace {

using TakeText = std::function<void(const std::string&)>;

/// Calls `take` for each use of the option, in order.
CLI::Option* add_text(CLI::App& app, const std::string& flag, const std::string& type,
                      const std::string& help, const TakeText& take) {
    return app.add_option_function<std::string>(flag, take, help)
        ->trigger_on_parse()
        ->type_name(type);
}

void add_path(CLI::App& app, const std::string& name, const std::string& type,
              const std::string& help, std::string& target, bool required = false) {
    app.add_option(name, target, help)->type_name(type)->required(required);
}

/// `Value` is int or double, and `target` is one or an optional one.
template <class Value, class Target>
void add_number(CLI::App& app, std::string_view key, Range range, Target& target,
                const std::string& help) {
    const SettingSpec spec{
        .key = key, .whole = std::is_integral_v<Value>, .min = range.min, .max = range.max};
    add_text(app, spec.flag(), "N", help, [spec, &target](const std::string& text) {
        target = static_cast<Value>(parse_setting(spec, text));
    });
}

/// One flag for several settings, with commas between their numbers.
void add_several(CLI::App& app, const std::string& flag, const std::string& form,
                 const std::string& help, const std::string& example,
                 const std::vector<Setting>& settings, Settings& flags) {
    add_text(app, flag, form, help, [=, &flags](const std::string& text) {
        const std::vector<double> numbers = parse_numbers(text, ',');
        if (numbers.size() != settings.size()) {
            throw UsageError(
                fmt::format("{} must be {} {}, not \"{}\"", flag, form, example, text));
        }
        for (std::size_t i = 0; i < settings.size(); ++i) {
            flags.set(settings[i],
                      parse_setting(spec_of(settings[i]), fmt::format("{}", numbers[i])));
        }
    })->group("Settings");
}

void add_settings(CLI::App& app, SettingOptions& options) {
    Settings& flags = options.flags;
    for (const SettingSpec& spec : setting_specs()) {
        const std::optional<std::string_view> name = spec.name_of(spec.initial);
        const std::string help =
            fmt::format("{}\nIt is {}{}; the default is {}.", spec.help, spec.allowed(),
                        spec.unit.empty() ? "" : fmt::format(" ({})", spec.unit),
                        name ? std::string(*name) : fmt::format("{}", spec.initial));
        CLI::Option* option =
            spec.is_switch() ? app.add_flag_function(
                                   spec.flag(),
                                   [&spec, &flags](std::int64_t count) {
                                       flags.set(spec.id, count > 0 ? 1 : 0);
                                   },
                                   std::string(spec.help))
                             : add_text(app, spec.flag(), spec.choices != nullptr ? "NAME" : "N",
                                        help, [&spec, &flags](const std::string& text) {
                                            flags.set(spec.id, parse_setting(spec, text));
                                        });
        option->group("Settings");
    }
    add_several(app, "--frag-point", "X,Y", "Both --frag-x and --frag-y",
                "in metres, such as 8,4.5", {Setting::FragX, Setting::FragY}, flags);
    add_several(app, "--push", "X,Y,Z", "All of --push-x, --push-y and --push-z",
                "in metres a second, such as 0,0,10", {kPushSettings.begin(), kPushSettings.end()},
                flags);
    add_path(app, "--crack-map", "IMAGE",
             "Stretched over an image: the borders between its flat colours are the first cracks",
             options.crack_map);
    for (const PictureOption& option : picture_options()) {
        if (option.form.empty()) {
            app.add_flag_callback(
                std::string(option.flag),
                [&option, &options] { option.parse(options.picture, "true"); },
                std::string(option.help));
            continue;
        }
        add_text(app, std::string(option.flag), std::string(option.form), std::string(option.help),
                 [&option, &options](const std::string& text) {
                     if (!option.parse(options.picture, text)) {
                         throw UsageError(fmt::format("{} must be {}, not \"{}\"", option.flag,
                                                      option.allowed, text));
                     }
                 });
    }
    app.add_option("--preset", options.preset,
                   fmt::format("Settings and a shot that outrank the scene's: a file, or "
                               "builtin:NAME for one of {}",
                               fmt::join(builtin_names("assets/presets/", ".json"), ", ")))
        ->type_name("FILE")
        ->group("Settings");
}

void add_option(CLI::App& app, const ShotOption& option, Shot& shot) {
    const std::string help(option.spec.help);
    if (option.kind == ShotOption::Kind::Switch) {
        app.add_flag_function(
            option.spec.flag(),
            [&option, &shot](std::int64_t count) {
                parse_option(option, count > 0 ? "true" : "false", shot);
            },
            help);
    } else {
        add_text(app, option.spec.flag(), std::string(option.form),
                 fmt::format("{}\nIt is {}.", help, option.allowed),
                 [&option, &shot](const std::string& text) { parse_option(option, text, shot); });
    }
}

void add_force(CLI::App& app, bool& force) {
    app.add_flag("--force", force, "Replace output files that exist");
}

void describe(CLI::App& app, WindowCommand& command) {
    app.add_option("FILE", command.files,
                   "Images, videos or a scene to open; with none, the showcase")
        ->type_name("");
    add_path(app, "--report", "FILE", "Write the report here on closing", command.report);
    add_path(app, "--save", "SCENE", "Save a replay of all that was done here on closing",
             command.save);
    add_path(app, "--shaders", "DIR",
             "Use the GLSL files in this folder, and reload them as they change", command.shaders);
    app.add_flag("--paused", command.paused, "Open with the simulation paused");
    app.add_flag("--studio", command.studio, "Open in the studio, to make a clip");
    add_option(app, shot_option("no_effects"), command.look);
    add_option(app, shot_option("without"), command.look);
    add_force(app, command.force);
}

void describe(CLI::App& app, SplitCommand& command) {
    app.add_option("IMAGE", command.images,
                   "An image file, or builtin:NAME. Of several, each gets a folder within DIR")
        ->type_name("")
        ->required();
    add_path(app, "--out", "DIR", "The folder to write", command.folder, true);
    add_text(app, "--at", "X,Y", "A pixel to strike; repeat it for more. Default: the centre",
             [&command](const std::string& text) {
                 command.points.push_back(
                     pixel_at(parse_pair("--at", text, ',', "X,Y in pixels, such as 120,80")));
             });
    add_number<int>(app, "depth", {1, kMaxStrikeDepth}, command.depth,
                    "Strike the shards again, N generations in all");
    app.add_flag("--atlas", command.atlas.wanted,
                 "Also pack the shards into atlas.png, with atlas.json");
    add_number<int>(app, "atlas_size", {16, kMaxImageSide}, command.atlas.page_side,
                    "Pack them into pages of N pixels a side. A larger shard gets a warning");
    add_path(app, "--atlas-prefix", "TEXT",
             "Put this before the name of each frame of the atlas, so that two atlases can be "
             "loaded together",
             command.atlas.prefix);
    app.add_flag("--timing", command.timing, "Print how long each strike took");
    add_force(app, command.force);
}

void describe(CLI::App& app, RunCommand& command) {
    add_path(app, "SCENE", "", "A scene file, or builtin:NAME", command.scene, true);
    add_number<int>(app, "ticks", kTick, command.ticks,
                    "Ticks to simulate, 60 a second. Default: the scene's, or 600");
    app.add_flag("--solution", command.solution, "Play a level's own solution");
}

void describe(CLI::App& app, RecordCommand& command) {
    add_path(app, "FILE", "", "An image, a video, text:WORDS, or a scene", command.file, true);
    for (const ShotOption& option : shot_options()) {
        add_option(app, option, command.shot);
    }
    app.get_option("--loop")->excludes("--reverse");
    app.get_option("--assemble")->excludes("--reverse")->excludes("--loop");
    add_number<double>(app, "background_start", kVideoStart, command.background_start,
                       "The second at which a video in the background begins. Below 0, it waits");
    add_path(app, "--tagline", "WORDS",
             "Words below the picture, which stay whole. Start them with #rrggbb: for a colour",
             command.tagline);
    add_path(app, "--each", "FILE",
             "Make a clip for each line of this text file, with the line in place of {} in the "
             "text and in OUT",
             command.list);
    add_force(app, command.force);
}

template <class Kind>
void add_command(CLI::App& parent, const std::string& name, const std::string& help, Kind& command,
                 std::optional<Command>& chosen) {
    CLI::App& app = *parent.add_subcommand(name, help);
    describe(app, command);
    add_settings(app, command.settings);
    app.final_callback([&] { chosen = command; });
}

}  // namespace

Command parse_command_line(const std::vector<std::string>& arguments) {
    CLI::App app("Shatterbox: click any picture and it shatters.", "shatterbox");
    app.set_version_flag("--version", fmt::format("shatterbox {}", build_id()));
    app.require_subcommand(0, 1);
    app.allow_windows_style_options(false);  // Or /art/logo.png would be one.

    WindowCommand window;
    SplitCommand split;
    RunCommand run;
    RecordCommand record;
    std::optional<Command> chosen;
    describe(app, window);
    add_settings(app, window.settings);
    add_command(app, "split", "Break an image into shard PNGs and colliders", split, chosen);
    add_command(app, "run", "Simulate a scene and print the report", run, chosen);
    add_command(app, "record",
                "Make a video, an animation, PNG frames or a WAV of an image or a scene. With no "
                "preset, an image cracks, holds and bursts in slow motion",
                record, chosen);

    try {
        app.parse(std::vector(arguments.rbegin(), arguments.rend() - (arguments.empty() ? 0 : 1)));
    } catch (const CLI::CallForHelp&) {
        return PrintCommand{app.help()};
    } catch (const CLI::CallForVersion&) {
        return PrintCommand{app.version() + "\n"};
    } catch (const CLI::ParseError& error) {
        throw UsageError(error.what());
    }
    if (chosen && !app.parse_order().empty()) {
        throw UsageError("the command's name must come before its files and options");
    }
    return chosen.value_or(window);
}

}  // namespace shatterbox
