#include "render/programs.hpp"

#include <fmt/core.h>

#include <array>

namespace shatterbox {
namespace {

struct Recipe {
    std::string_view stem;
    std::string_view macro{};
};

constexpr std::array kFinishMacros{"GLAZED", "GLASS", "MATT"};
constexpr auto kRecipes = std::to_array<Recipe>({
    {"sprite"},         {"sprite", "HAZE"},  {"shard", "FACE"}, {"shard", "SIDE"},
    {"shard", "RIM"},   {"shard", "CRUSH"},  {"shard", "BITE"}, {"shard", "BEND"},
    {"card"},           {"card", "GLARE"},   {"card", "BLUR"},  {"card", "BEND"},
    {"shadow"},         {"shadow", "DEPTH"}, {"tiles"},         {"tiles", "FADING"},
    {"cover", "SMEAR"}, {"cover", "SHRINK"}, {"cover", "HALO"},
});
static_assert(kRecipes.size() == static_cast<std::size_t>(Shader::Halo) + 1);

}  // namespace

Programs::Programs(std::filesystem::path folder) : folder_(std::move(folder)) {
    if (!folder_.empty()) {
        for (std::size_t shader = 0; shader < kRecipes.size(); ++shader) {
            const bool is_shard = kRecipes[shader].stem == "shard";
            for (std::size_t finish = 0; finish < (is_shard ? kFinishMacros.size() : 1); ++finish) {
                for (const bool glows : {false, is_shard}) {
                    use(static_cast<Shader>(shader), static_cast<Finish>(finish), glows);
                }
            }
        }
        for (int room = 0; room < std::ssize(room_names()); ++room) {
            use_backdrop(room_at(room));
        }
    }
}

const Program& Programs::use(Shader shader, Finish finish, bool glows) {
    if (const auto found = programs_.find({shader, finish, glows}); found != programs_.end()) {
        found->second.use();
        return found->second;
    }
    const Recipe& recipe = kRecipes[static_cast<std::size_t>(shader)];
    const Program::Variant variant{fmt::format("{} {} {}", recipe.macro,
                                               kFinishMacros[static_cast<std::size_t>(finish)],
                                               glows ? "GLOW" : "")};
    const Program& program =
        programs_.try_emplace({shader, finish, glows}, recipe.stem, folder_, variant).first->second;
    program.use();
    program.set("glares", int{kGlareUnit});
    program.set("behind", int{kBehindUnit});
    program.set("grain", int{kGrainUnit});
    program.set("lamp_depths", int{kDepthsUnit});
    return program;
}

const Program& Programs::use_backdrop(const Room& room) {
    const Program::Variant variant{{},
                                   {"room_common.glsl", fmt::format("room_{}.glsl", room.name)}};
    const Program& program =
        backdrops_.try_emplace(&room, "backdrop", folder_, variant).first->second;
    program.use();
    return program;
}

void Programs::cover() const {
    glBindVertexArray(no_vertices_.get());
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void Programs::cover_sparsely(const Canvas& canvas, Pixel target_size, double edge_fade) {
    constexpr int kTileSide = 64;
    const Pixel tiles = (target_size + kTileSide - 1) / kTileSide;
    const Program& program = use(edge_fade > 0 ? Shader::FadingTiles : Shader::Tiles);
    program.set("edge_fade", Vec3(target_size, edge_fade));
    program.set("tile_count", Vec2(tiles));
    program.set("looks", glm::clamp(glm::ceil(Vec2(canvas.size()) / Vec2(tiles) / 3.0), 1.0, 16.0));
    canvas.bind_as_texture();
    glBindVertexArray(no_vertices_.get());
    glDrawArrays(GL_TRIANGLES, 0, 6 * tiles.x * tiles.y);
}

void Programs::cover_with(const Canvas& canvas, Shader shader, Vec2 step) {
    use(shader).set("blur_step", step);
    canvas.bind_as_texture();
    cover();
}

}  // namespace shatterbox
