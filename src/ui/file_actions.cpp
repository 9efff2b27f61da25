#include "ui/file_actions.hpp"

#include <SDL.h>

#include <algorithm>
#include <utility>

#include "formats/preset_file.hpp"
#include "formats/scene_file.hpp"
#include "formats/shard_folder.hpp"
#include "formats/sprite_file.hpp"
#include "image/codec.hpp"
#include "platform/child_process.hpp"
#include "platform/clipboard.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "platform/output.hpp"
#include "play/campaign.hpp"
#include "play/handed_text.hpp"
#include "play/new_document.hpp"
#include "play/relink.hpp"
#include "record/layers.hpp"
#include "record/storyboard.hpp"
#include "scene/scene_contents.hpp"
#include "ui/modes/mode.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxRememberedPictures = 12;

}  // namespace

fs::path preset_folder() {
    return config_folder() / "presets";
}

FileActions::UsePicture replacing_layer(std::size_t index) {
    return [index](Scene scene, std::shared_ptr<const Sprite> sprite) {
        return scene.is_layered && is_composition(scene) && index < scene.objects.size()
                   ? with_layer_picture(std::move(scene), index, std::move(sprite))
                   : with_picture(std::move(scene), std::move(sprite));
    };
}

// A level may be shared, and then cannot hold an animation.
PictureOptions FileActions::usual_options() const {
    return {.animates = !documents_->document().arranged().draft && find_program("ffmpeg")};
}

void FileActions::note_loaded(const Sprite& sprite) {
    for (const std::string& warning : sprite.extraction().warnings) {
        notices_->add_error(warning);
    }
    if (sprite.has_file()) {
        std::vector<std::string>& pictures = preferences_->pictures;
        const std::string path = full_path(sprite.source()).string();
        std::erase(pictures, path);
        pictures.insert(pictures.begin(), path);
        pictures.resize(std::min(pictures.size(), kMaxRememberedPictures));
    }
}

void FileActions::open(const std::string& file, Vec2 point) {
    if (is_scene(file) && documents_->unsaved().holds(file)) {
        restore(documents_->unsaved().path() / fs::path(file).filename());
    } else if (is_scene(file)) {
        loader.add(file, [this, file, config = documents_->config(),
                          remembered = documents_->remembered()](const std::stop_token& stop) {
            Origin origin = origin_of({file}, config);
            return [this, next = new_document(load_scene(file, {stop, true}), std::move(origin),
                                              remembered)] { documents_->enter(next); };
        });
    } else {
        loader.add(file, [this, file, point, options = usual_options(),
                          settings = context_->stage().settings()](const auto&) {
            SceneObject trial;
            trial.sprite = load_sprite(file, options);
            // The sprite keeps the masks, so placing it is quick.
            const Object scanned(trial, settings);
            return [this, sprite = trial.sprite, point] {
                mode_().take_picture(sprite, point);
                note_loaded(*sprite);
            };
        });
    }
    loader.update(*notices_);
}

void FileActions::find_picture() {
    const auto missing = missing_pictures(documents_->document().arranged());
    const std::string source = missing.at(0)->source();
    const auto relink = [this, missing, source](const fs::path& chosen) {
        loader.add(chosen.string(), [=, this](const auto&) {
            return [this, found = find_pictures(missing, source, chosen)] {
                documents_->document().revise(relinked(documents_->document().arranged(), found));
            };
        });
    };
    dialog.show("Find " + fs::path(source).filename().string(), FileDialog::Purpose::Open,
                folder_to_open(), relink, ".png");
}

Loader::Finish FileActions::keep_to_open(std::string_view bytes, Vec2 point) {
    return [this, point, file = keep_pasted(bytes, pasted_folder()).string()] {
        notices_->add_news("The picture is kept, for scenes to use, as " + file);
        open(file, point);
    };
}

bool FileActions::open_text(std::string_view text, Vec2 point) {
    const HandedText handed = read_handed_text(text);
    for (const std::string& file : handed.files) {
        open(file, point);
    }
    if (handed.is_drawing) {
        loader.add("the drawing", [this, point, drawing = std::string(text)](const auto&) {
            return keep_to_open(drawing, point);
        });
    } else if (handed.has_link) {
        notices_->add_error(std::string(kLinkAdvice));
    }
    return !handed.empty();
}

void FileActions::paste(Vec2 point, std::function<void()> otherwise) {
    loader.add("the clipboard",
               [this, point, otherwise = std::move(otherwise)](const auto&) -> Loader::Finish {
                   const Clipboard found = read_clipboard();
                   if (!found.picture.empty()) {
                       return keep_to_open(found.picture, point);
                   }
                   return [this, point, otherwise, files = found.files] {
                       const std::unique_ptr<char, decltype(&SDL_free)> text(SDL_GetClipboardText(),
                                                                             SDL_free);
                       if (!open_text(files.empty() && text ? text.get() : files, point)) {
                           otherwise();
                       }
                   };
               });
}

bool FileActions::can_crop() const {
    const std::optional<int> selected = context_->selection();
    const Sprite* sprite = selected ? &context_->stage().objects()[*selected].sprite() : nullptr;
    return sprite != nullptr && sprite->has_file() && !sprite->is_placeholder() &&
           mode_().can_replace_picture();
}

void FileActions::crop() {
    const SceneObject& object =
        context_->stage().objects()[context_->selection().value_or(0)].definition();
    crop_dialog.show(*object.sprite, [this, name = object.name](const auto& sprite) {
        mode_().replace_picture(name, sprite);
        note_loaded(*sprite);
    });
}

void FileActions::close_dialogs() {
    dialog.close();
    crop_dialog.close();
}

void FileActions::load_for_document(std::string name, Loader::Load load) {
    loader.add(std::move(name), [this, load = std::move(load),
                                 turn = documents_->turn()](const std::stop_token& stop) {
        return [this, turn, finish = load(stop)] {
            if (turn == documents_->turn()) {
                finish();
            }
        };
    });
}

void FileActions::load_picture(const std::string& file, UsePicture use,
                               const std::optional<PictureOptions>& options) {
    load_for_document(file, [this, file, use = std::move(use),
                             options = options.value_or(usual_options())](const auto&) {
        return [this, use, sprite = load_sprite(file, options)] {
            change_scene(use(documents_->document().arranged(), sprite));
            note_loaded(*sprite);
        };
    });
}

void FileActions::change_scene(Scene scene) {
    if (is_composition(scene) && !is_composition(documents_->document().arranged())) {
        documents_->set_unsaved_aside();
    }
    documents_->document().revise(std::move(scene));
}

void FileActions::choose_picture(const std::string& title, UsePicture use) {
    dialog.show(
        title, FileDialog::Purpose::Open, folder_to_open(),
        [this, use = std::move(use)](const fs::path& chosen) {
            load_picture(chosen.string(), use);
        },
        ".png");
}

void FileActions::choose_file(std::string title, std::vector<std::string> extensions,
                              FileDialog::Accept accept) {
    dialog.show_files(std::move(title), folder_to_open(), std::move(extensions), std::move(accept));
}

void FileActions::use_preset(const fs::path& file) {
    mode_().use_preset(load_preset(file));
}

fs::path FileActions::folder_to_open() const {
    const std::vector<std::string>& pictures = preferences_->pictures;
    const auto last = std::ranges::find_if(
        pictures, [](const fs::path& picture) { return picture.parent_path() != pasted_folder(); });
    const fs::path last_folder =
        last == pictures.end() ? fs::path() : fs::path(*last).parent_path();
    const fs::path& file = documents_->document().origin().file;
    const bool is_kept_level = is_same_file(file.parent_path(), documents_->level_folder());
    const fs::path folder =
        file.empty() || is_kept_level ? last_folder : full_path(file).parent_path();
    std::error_code missing;
    return fs::is_directory(folder, missing) ? folder : output_folder(Shelf::Pictures);
}

void FileActions::choose_and_open(const fs::path& folder) {
    dialog.show(
        "Open a picture, a scene or a level", FileDialog::Purpose::Open, folder,
        [this](const fs::path& chosen) { open(chosen.string(), context_->stage().arena() / 2.0); });
}

void FileActions::restore(const fs::path& kept) {
    loader.add(kept.string(),
               [this, kept, folder = documents_->unsaved()](const std::stop_token& stop) {
                   return [this, kept, scene = folder.load(kept, {stop, true})] {
                       documents_->restore(kept, scene);
                   };
               });
    loader.update(*notices_);
}

void FileActions::cut_out(const std::string& object, bool wanted) {
    const Stage& stage = context_->stage();
    const std::optional<int> index = stage.find_object(object);
    if (!index) {
        return;
    }
    SceneObject trial = stage.objects()[*index].definition();
    trial.cutout = wanted;
    loader.add(object, [this, trial, wanted, settings = stage.settings(),
                        turn = documents_->turn()](const auto&) {
        if (Object(trial, settings).is_cut_out() != wanted) {
            throw Error(trial.sprite->source() + ": there is no flat background to cut out");
        }
        return [this, turn, edit = EditAction{.object = trial.name, .cutout = wanted}] {
            if (turn == documents_->turn()) {
                context_->act(edit);
            }
        };
    });
}

void FileActions::save_to(const fs::path& file) {
    fast_forward_->when_scene_is_known([this, file] {
        documents_->save(file);
        if (!documents_->conflict() &&
            !std::ranges::all_of(context_->stage().pieces(), &Piece::is_whole)) {
            notices_->add_news(
                "A scene has its objects whole. File > Save replay keeps the breaks.");
        }
    });
}

void FileActions::save() {
    const fs::path file = documents_->document().file();
    if (file.empty() && documents_->document().belongs_in_my_levels()) {
        documents_->keep_level();
        return;
    }
    if (file.empty()) {
        notices_->add_news("File > Save as gives a scene a name of your own.");
    }
    save_to(file.empty() ? fresh_output_path(".json") : file);
}

void FileActions::save_as() {
    const fs::path file = documents_->document().file();
    dialog.show("Save the scene", FileDialog::Purpose::Save,
                file.empty() ? fresh_output_path(".json") : file,
                [this](const fs::path& chosen) { save_to(chosen); });
}

void FileActions::save_replay() {
    fs::path file = documents_->document().file();
    file = file.empty() ? fresh_output_path("-replay.json")
                        : file.parent_path() / (file.stem().string() + "-replay.json");
    dialog.show("Save a replay of this game", FileDialog::Purpose::Save, file,
                [this](const fs::path& chosen) { documents_->save_replay(chosen); });
}

void FileActions::share_level() {
    documents_->check_solved();
    const fs::path folder = output_folder(Shelf::Documents);
    dialog.show(
        "Share the level as one file", FileDialog::Purpose::Save,
        fresh_level_path(folder, documents_->document().scene().level->title),
        [this](const fs::path& chosen) { documents_->share_level(chosen); },
        std::string(kSharedExtension));
}

void FileActions::save_preset_as() {
    make_folder(preset_folder());
    dialog.show("Save the settings as a preset", FileDialog::Purpose::Save, preset_folder(),
                [this](const fs::path& file) {
                    save_preset(mode_().preset(), file);
                    notices_->add_news("Saved " + file.string());
                });
}

void FileActions::export_shards() {
    const std::optional<int> object = context_->selection();
    if (!object) {
        throw Error("There is nothing to export.");
    }
    const fs::path folder = fresh_output_path("");
    for (const std::string& warning :
         write_shard_folder(folder, context_->stage(), *object, {true})) {
        notices_->add_error(warning);
    }
    notices_->add_news("Exported " + context_->stage().objects()[*object].definition().name +
                       " to " + folder.string());
    if (context_->stage().find_whole(*object)) {
        notices_->add_error(
            "It is not broken yet, so it is one piece. Shatter it and export again.");
    }
}

void FileActions::save_screenshot(const Image& image) {
    const fs::path file = fresh_output_path(".png", Shelf::Pictures);
    write_file(file, encode_png(image));
    notices_->add_news("Saved " + file.string());
}

}  // namespace shatterbox
