#include "app/command_line.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "formats/scene_file.hpp"
#include "platform/error.hpp"

namespace shatterbox {
namespace {

std::optional<double> parse_number(std::string_view text) {
    while (text.starts_with(' ') || text.starts_with('+')) {
        text.remove_prefix(1);
    }
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool whole_text = error == std::errc() && end == text.data() + text.size();
    return whole_text && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

double parse_setting(const SettingSpec& spec, const std::string& text) {
    if (const std::optional<double> named = spec.value_named(text)) {
        return *named;
    }
    const std::optional<double> number = parse_number(text);
    if (!number || !spec.allows(*number)) {
        throw UsageError(
            fmt::format("{} must be {}, not \"{}\"", spec.flag(), spec.allowed(), text));
    }
    return *number;
}

Pixel parse_point(std::string_view text) {
    const std::size_t comma = text.find(',');
    const std::optional<double> x = parse_number(text.substr(0, comma));
    const std::optional<double> y =
        comma == std::string_view::npos ? std::nullopt : parse_number(text.substr(comma + 1));
    if (!x || !y) {
        throw UsageError(
            fmt::format("--at must be X,Y in pixels, such as 120,80, not \"{}\"", text));
    }
    return pixel_at({*x, *y});
}

/// Calls take(text) for each use of the option, in order.
template <class Take>
CLI::Option* add_text_option(CLI::App& app, const std::string& flag, const std::string& help,
                             Take take) {
    return app.add_option_function<std::string>(flag, take, help)->trigger_on_parse();
}

template <class Target>
void add_whole_option(CLI::App& app, std::string_view key, int min, int max, Target& target,
                      const std::string& help) {
    const SettingSpec spec{.key = key, .whole = true, .min = 1.0 * min, .max = 1.0 * max};
    add_text_option(app, spec.flag(), help, [spec, &target](const std::string& text) {
        target = static_cast<int>(parse_setting(spec, text));
    })->type_name("N");
}

void add_settings(CLI::App& app, Settings& settings) {
    for (const SettingSpec& spec : setting_specs()) {
        const std::optional<std::string_view> name = spec.name_of(spec.initial);
        const std::string help =
            fmt::format("{}\nIt is {}{}; the default is {}.", spec.help, spec.allowed(),
                        spec.unit.empty() ? "" : fmt::format(" ({})", spec.unit),
                        name ? std::string(*name) : fmt::format("{}", spec.initial));
        add_text_option(app, spec.flag(), help,
                        [&spec, &settings](const std::string& text) {
                            settings.set(spec.id, parse_setting(spec, text));
                        })
            ->type_name(spec.choices != nullptr ? "NAME" : "N")
            ->group("Settings");
    }
}

void add_force(CLI::App& app, bool& force) {
    app.add_flag("--force", force, "Replace output files that exist");
}

void describe_window(CLI::App& app, WindowCommand& command) {
    app.add_option("FILE", command.files, "Images or a scene to open; with none, the showcase")
        ->type_name("");
    app.add_option("--report", command.report, "Write the report here on closing")
        ->type_name("FILE");
    app.add_flag("--paused", command.paused, "Open with the simulation paused");
    add_force(app, command.force);
}

CLI::App* add_split(CLI::App& parent, SplitCommand& command) {
    CLI::App& app = *parent.add_subcommand("split", "Break an image into shard PNGs and colliders");
    app.add_option("IMAGE", command.image, "An image file, or builtin:NAME")
        ->required()
        ->type_name("");
    app.add_option("--out", command.folder, "The folder to write")->required()->type_name("DIR");
    add_text_option(
        app, "--at", "A pixel to strike; repeat it for more. Default: the centre",
        [&command](const std::string& text) { command.points.push_back(parse_point(text)); })
        ->type_name("X,Y");
    add_whole_option(app, "depth", 1, kMaxStrikeDepth, command.depth,
                     "Strike the shards again, N generations in all");
    app.add_flag("--timing", command.timing, "Print how long each strike took");
    add_force(app, command.force);
    return &app;
}

CLI::App* add_run(CLI::App& parent, RunCommand& command) {
    CLI::App& app = *parent.add_subcommand("run", "Simulate a scene and print the report");
    app.add_option("SCENE", command.scene, "A scene file, or builtin:NAME")
        ->required()
        ->type_name("");
    add_whole_option(app, "ticks", 0, kMaxTicks, command.ticks,
                     "Ticks to simulate, 60 a second. Default: the scene's, or 600");
    return &app;
}

}  // namespace

Command parse_command_line(std::span<const char* const> arguments) {
    CLI::App app("Shatterbox: click any picture and it shatters.", "shatterbox");
    app.set_version_flag("--version", "shatterbox " SHATTERBOX_VERSION);
    app.require_subcommand(0, 1);

    WindowCommand window;
    SplitCommand split;
    RunCommand run;
    describe_window(app, window);
    CLI::App* split_app = add_split(app, split);
    CLI::App* run_app = add_run(app, run);
    Settings settings;
    for (CLI::App* each : {&app, split_app, run_app}) {
        add_settings(*each, settings);
    }

    try {
        app.parse(static_cast<int>(arguments.size()), arguments.data());
    } catch (const CLI::CallForHelp&) {
        return PrintCommand{app.help()};
    } catch (const CLI::CallForVersion&) {
        return PrintCommand{app.version() + "\n"};
    } catch (const CLI::ParseError& error) {
        throw UsageError(error.what());
    }
    window.settings = split.settings = run.settings = settings;
    if (app.get_subcommands().empty()) {
        return window;
    }
    if (!window.files.empty() || !window.report.empty() || window.paused || window.force) {
        throw UsageError("the command's name must come before its files and options");
    }
    return split_app->parsed() ? Command(split) : Command(run);
}

}  // namespace shatterbox
