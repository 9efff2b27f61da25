// Any text is either a scene or a shared level, whose joints hold, or is refused with an Error.

#include "formats/scene_file.hpp"
#include "image/codec.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "sim/simulation.hpp"
#include "target.hpp"

// These replace the project's own, so that a scene opens no file and decodes no picture.
std::string shatterbox::read_file(const std::filesystem::path& path, std::size_t /*max_bytes*/) {
    if (path.extension() != ".png") {
        throw Error(path.string() + ": no such file");
    }
    return {};
}

shatterbox::Picture shatterbox::decode_picture(std::string_view /*bytes*/,
                                               const std::string& /*name*/, int /*frame*/,
                                               std::int64_t /*max_pixels*/) {
    return {Image({3, 2}, {255, 255, 255, 255})};
}

shatterbox::Picture shatterbox::decode_png_or_jpeg(std::string_view bytes, const std::string& name,
                                                   std::int64_t /*max_pixels*/,
                                                   WorkMeter /*meter*/) {
    return decode_picture(bytes, name);
}

namespace {

/// Joints are only taken hold of once there is a stage.
void play_a_little(const shatterbox::Scene& scene) {
    using namespace shatterbox;
    constexpr std::size_t kMostObjects = 30;
    if (scene.joints.empty() || scene.objects.size() > kMostObjects) {
        return;
    }
    Simulation simulation(scene, {});
    require(simulation.stage().joints().size() == scene.joints.size(), "every joint takes hold");
    for (int tick = 0; tick < 3; ++tick) {
        simulation.step();
    }
    for (const Piece& piece : simulation.stage().pieces()) {
        require(std::isfinite(glm::length(piece.motion.position) + piece.motion.angle),
                "every place is finite");
    }
}

}  // namespace

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace shatterbox;
    try {
        const Scene scene = parse_scene({reinterpret_cast<const char*>(data), size},
                                        size % 4 == 0 ? "fuzz.level" : "fuzz.json");
        play_a_little(scene);
    } catch (const Error& error) {
        require(*error.what() != '\0', "a refusal has a message");
    }
    return 0;
}
