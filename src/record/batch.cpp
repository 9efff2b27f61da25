#include "record/batch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/sprite_file.hpp"
#include "platform/error.hpp"
#include "platform/safe_names.hpp"
#include "platform/utf8.hpp"
#include "record/framing.hpp"
#include "record/layers.hpp"
#include "record/picture_clip.hpp"
#include "record/storyboard.hpp"

namespace shatterbox {
namespace {

constexpr double kTallestLetters = 0.25;  ///< Of the frame, for a list of short lines.

std::string with_line(std::string pattern, std::string_view line) {
    for (std::size_t at = 0; (at = pattern.find(kLineMark, at)) != std::string::npos;
         at += line.size()) {
        pattern.replace(at, kLineMark.size(), line);
    }
    return pattern;
}

bool is_lone(const Take& take) {
    return take.of_picture ? !take.scene.is_layered : is_lone_picture(take.scene);
}

}  // namespace

bool has_line_mark(const SceneObject& object) {
    return object.sprite->is_text() && object.sprite->source().find(kLineMark) != std::string::npos;
}

Scene with_line_mark(Scene scene, std::size_t index) {
    const std::shared_ptr<const Sprite> text = scene.objects[index].sprite;
    if (!has_line_mark(scene.objects[index])) {
        const Lettering mark{std::string(kLineMark), Lettering::of_source(text->source()).colour};
        swap_picture(scene, index,
                     load_sprite(mark.source(), text->extraction().options.of_whole()));
    }
    if (!scene.is_layered) {
        stage_picture(scene);
    }
    return scene;
}

Batch::Batch(Take take, std::filesystem::path list, Height height, const std::stop_token& stop)
    : take_(std::move(take)), list_(std::move(list)), lines_(read_lines(list_)) {
    // In any other scene a text has a size in metres, which each line keeps.
    const bool fits = height == Height::AtMostItsOwn && (is_lone(take_) || take_.scene.is_layered);
    for (std::size_t text = 0; fits && text < take_.scene.objects.size(); ++text) {
        if (has_line_mark(take_.scene.objects[text])) {
            fit_letters(text, stop);
        }
    }
}

void Batch::fit_letters(std::size_t text, const std::stop_token& stop) {
    const double height = is_lone(take_) && !has_fixed_letters(take_.scene)
                              ? kTallestLetters
                              : letter_height_of(take_.scene, text);
    double fitting = INFINITY;
    for (std::size_t line = 0; line < lines_.size() && !stop.stop_requested(); ++line) {
        try {
            if (const double own = fitting_letter_height(scene_for(lines_[line]), text);
                own < fitting) {
                fitting = own;
                longest_ = line;
            }
        } catch (const Error&) {
            continue;  // It is reported when its turn comes.
        }
    }
    take_.scene = with_letter_height(std::move(take_.scene), text, std::min(height, fitting));
}

Scene Batch::scene_for(const ListedLine& line) const {
    if (!is_utf8(line.words)) {
        throw Error("it is not UTF-8; save the file as UTF-8");
    }
    Scene scene = take_.scene;
    for (std::size_t text = 0; text < scene.objects.size(); ++text) {
        if (const SceneObject& pattern = take_.scene.objects[text]; has_line_mark(pattern)) {
            Lettering lettering = Lettering::of_source(pattern.sprite->source());
            lettering.words = with_line(lettering.words, line.words);
            swap_picture(scene, text,
                         load_sprite(lettering.source(), pattern.sprite->extraction().options));
        }
    }
    if (is_lone(take_)) {
        stage_picture(scene, take_.flags);
    }
    if (is_lone(take_) && take_.of_picture) {
        scene.actions = script_of_shot(scene, take_.flags);  // There may be one for each letter.
    }
    return scene;
}

Take Batch::take(std::size_t index) const {
    try {
        return {scene_for(lines_[index]), take_.flags, nullptr, take_.of_picture};
    } catch (const Error& error) {
        throw Error(
            fmt::format("{}: line {}: {}", list_.string(), lines_[index].number, error.what()));
    }
}

std::vector<std::filesystem::path> Batch::outputs(const std::filesystem::path& pattern) const {
    DistinctNames names;
    std::vector<std::filesystem::path> paths;
    for (const ListedLine& line : lines_) {
        std::string name = safe_file_name(line.words);
        if (!pattern.has_extension()) {  // A folder's name must not seem to have one either.
            std::ranges::replace(name, '.', '_');
        }
        paths.emplace_back(with_line(pattern.string(), names.claim(name)));
    }
    return paths;
}

}  // namespace shatterbox
