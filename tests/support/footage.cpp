#include "support/footage.hpp"

#include "app/command_line.hpp"
#include "app/record_take.hpp"
#include "platform/numbers.hpp"
#include "record/clip_player.hpp"

namespace shatterbox {
namespace {

Image frame_from(ClipPlayer& player, int source) {
    for (;;) {
        if (std::optional<Image> frame = player.shoot(source)) {
            return *std::move(frame);
        }
    }
}

}  // namespace

void Footage::write_square(const std::string& name, Rgba colour) const {
    files.write(name, Image({520, 520}, colour));
}

Take Footage::take(const std::string& command) const {
    Arguments arguments{"shatterbox", "record", "--out", "frames",       "--size",
                        "240x180",    "--hold", "0",     "--background", "transparent"};
    if (command.find("--preset") == std::string::npos) {
        arguments.insert(arguments.end(), {"--preset", "builtin:classic"});
    }
    for (const std::string_view each : split(command, ' ')) {
        const std::string word(each);
        const bool is_file = word.ends_with(".png") || word.ends_with(".json");
        arguments.push_back(is_file ? files.path(word).string() : word);
    }
    return take_of(std::get<RecordCommand>(parse_command_line(arguments)));
}

std::vector<Image> Footage::film(const std::string& command) {
    const Take played = take(command);
    const ClipSpec spec = spec_of(played);
    const Schedule schedule(played, spec);
    ClipPlayer player(played, spec, schedule, composer);
    std::vector<Image> frames(schedule.length());
    for (int source = 0; source < schedule.length(); ++source) {
        frames[source] = frame_from(player, source);
    }
    return frames;
}

Image Footage::still(const std::string& command, double seconds) {
    const Take played = take(command);
    const ClipSpec spec = spec_of(played);
    ClipPlayer player(played, spec, Schedule(played, spec), composer);
    return frame_from(player, static_cast<int>(std::lround(seconds * spec.fps)));
}

double brightness_of(Rgba pixel) {
    return (pixel.r + pixel.g + pixel.b) * pixel.a / (3 * 255.0);
}

Cloud cloud_of(Pixel size, const std::function<double(Pixel)>& amount) {
    double total = 0;
    Vec2 sum(0);
    double squares = 0;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            if (const double here = amount({x, y}); here != 0) {
                total += here;
                sum += here * Vec2(x, y);
                squares += here * (x * x + y * y);
            }
        }
    }
    return {total, sum / total, std::sqrt(squares / total - length_squared(sum / total))};
}

Cloud cloud_of_alpha(const Image& image) {
    return cloud_of(image.size(), [&](Pixel at) { return image.row(at.y)[at.x].a / 255.0; });
}

}  // namespace shatterbox
