#include "ui/file_actions.hpp"

#include <SDL.h>

#include <algorithm>
#include <utility>

#include "formats/preset_file.hpp"
#include "formats/scene_file.hpp"
#include "formats/shard_folder.hpp"
#include "formats/sprite_file.hpp"
#include "image/codec.hpp"
#include "platform/clipboard.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "platform/output.hpp"
#include "play/campaign.hpp"
#include "play/handed_text.hpp"
#include "record/storyboard.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxRememberedPictures = 12;

}  // namespace

fs::path preset_folder() {
    return config_folder() / "presets";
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

void FileActions::add_picture(const std::shared_ptr<const Sprite>& sprite, Vec2 point) {
    if (desk_->document().is_testing()) {
        desk_->test_level(false);
    } else if (desk_->document().level() != nullptr) {
        desk_->go_back();
    }
    desk_->document().add_picture(sprite, point, hand_->material);
    hand_->select_newest();
    note_loaded(*sprite);
}

void FileActions::open(const std::string& file, Vec2 point) {
    if (is_scene(file)) {
        loader.add(file, [this, file, origin = origin_of({file}, desk_->unsaved()),
                          remembered = desk_->remembered()] {
            auto next =
                std::make_shared<Document>(start_document(load_scene(file), origin, remembered));
            return [this, next] { desk_->enter(std::move(*next)); };
        });
    } else if (desk_->document().in_studio()) {
        load_picture(file, with_picture);
    } else {
        loader.add(file, [this, file, point, settings = hand_->stage().settings()] {
            SceneObject trial;
            trial.sprite = load_sprite(file);
            const Object scanned(trial,
                                 settings);  // The sprite keeps the masks, so placing it is quick.
            return [this, sprite = trial.sprite, point] { add_picture(sprite, point); };
        });
    }
    loader.update(*notices_);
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
        loader.add("the drawing", [this, point, drawing = std::string(text)] {
            return keep_to_open(drawing, point);
        });
    } else if (handed.has_link) {
        notices_->add_error(std::string(kLinkAdvice));
    }
    return !handed.empty();
}

void FileActions::paste(Vec2 point, std::function<void()> otherwise) {
    loader.add("the clipboard",
               [this, point, otherwise = std::move(otherwise)]() -> Loader::Finish {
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
    const Document& document = desk_->document();
    const std::optional<int> selected = hand_->selection();
    return selected && hand_->stage().objects()[*selected].sprite().has_file() &&
           (document.in_studio() ? is_lone_picture(document.scene()) : document.level() == nullptr);
}

void FileActions::crop() {
    const SceneObject& object =
        hand_->stage().objects()[hand_->selection().value_or(0)].definition();
    crop_dialog.show(*object.sprite, [this, name = object.name](const auto& sprite) {
        if (Document& document = desk_->document(); document.in_studio()) {
            document.revise(with_picture(document.scene(), sprite));
        } else {
            hand_->picked = {};
            replace_picture(document, name, sprite);
            hand_->select_newest();
        }
        note_loaded(*sprite);
    });
}

void FileActions::close_dialogs() {
    dialog.close();
    crop_dialog.close();
}

void FileActions::load_picture(const std::string& file, UsePicture use) {
    loader.add(file, [this, file, use, turn = desk_->turn()] {
        return [this, use, turn, sprite = load_sprite(file)] {
            if (turn == desk_->turn()) {
                desk_->document().revise(use(desk_->document().scene(), sprite));
            }
            note_loaded(*sprite);
        };
    });
}

void FileActions::choose_picture(const std::string& title, UsePicture use) {
    dialog.show(
        title, FileDialog::Purpose::Open, folder_to_open(),
        [this, use](const fs::path& chosen) { load_picture(chosen.string(), use); }, ".png");
}

void FileActions::use_preset(const fs::path& file) {
    const Preset preset = load_preset(file);
    if (Document& document = desk_->document(); document.in_studio()) {
        document.revise(with_preset(document.scene(), preset));
    } else {
        desk_->use_preset(preset.settings);
    }
}

fs::path FileActions::folder_to_open() const {
    const std::vector<std::string>& pictures = preferences_->pictures;
    const auto last = std::ranges::find_if(
        pictures, [](const fs::path& picture) { return picture.parent_path() != pasted_folder(); });
    const fs::path last_folder =
        last == pictures.end() ? fs::path() : fs::path(*last).parent_path();
    const fs::path& file = desk_->document().origin().file;
    const bool is_kept_level = is_same_file(file.parent_path(), desk_->level_folder());
    const fs::path folder =
        file.empty() || is_kept_level ? last_folder : full_path(file).parent_path();
    std::error_code missing;
    return fs::is_directory(folder, missing) ? folder : output_folder(Shelf::Pictures);
}

void FileActions::choose_and_open() {
    dialog.show(
        "Open a picture, a scene or a level", FileDialog::Purpose::Open, folder_to_open(),
        [this](const fs::path& chosen) { open(chosen.string(), hand_->stage().arena() / 2.0); });
}

void FileActions::restore(const fs::path& kept) {
    loader.add(kept.string(), [this, kept] {
        return [this, kept, scene = load_scene(kept.string())] { desk_->restore(kept, scene); };
    });
    loader.update(*notices_);
}

void FileActions::cut_out(const std::string& object, bool wanted) {
    const Stage& stage = hand_->stage();
    const std::optional<int> index = stage.find_object(object);
    if (!index) {
        return;
    }
    SceneObject trial = stage.objects()[*index].definition();
    trial.cutout = wanted;
    loader.add(object, [this, trial, wanted, settings = stage.settings(), turn = desk_->turn()] {
        if (Object(trial, settings).is_cut_out() != wanted) {
            throw Error(trial.sprite->source() + ": there is no flat background to cut out");
        }
        return [this, turn, edit = EditAction{.object = trial.name, .cutout = wanted}] {
            if (turn == desk_->turn()) {
                hand_->act(edit);
            }
        };
    });
}

void FileActions::save_to(const fs::path& file) {
    skipper_->when_scene_is_known([this, file] {
        desk_->save(file);
        if (!std::ranges::all_of(hand_->stage().pieces(), &Piece::is_whole)) {
            notices_->add_news(
                "A scene has its objects whole. File > Save replay keeps the breaks.");
        }
    });
}

void FileActions::save() {
    const fs::path file = desk_->document().file();
    if (file.empty() && desk_->document().in_editor()) {
        desk_->keep_level();
        return;
    }
    if (file.empty()) {
        notices_->add_news("File > Save as gives a scene a name of your own.");
    }
    save_to(file.empty() ? fresh_output_path(".json") : file);
}

void FileActions::save_as() {
    const fs::path file = desk_->document().file();
    dialog.show("Save the scene", FileDialog::Purpose::Save,
                file.empty() ? fresh_output_path(".json") : file,
                [this](const fs::path& chosen) { save_to(chosen); });
}

void FileActions::save_replay() {
    fs::path file = desk_->document().file();
    file = file.empty() ? fresh_output_path("-replay.json")
                        : file.parent_path() / (file.stem().string() + "-replay.json");
    dialog.show("Save a replay of this game", FileDialog::Purpose::Save, file,
                [this](const fs::path& chosen) { desk_->save_replay(chosen); });
}

void FileActions::share_level() {
    desk_->check_solved();
    const fs::path folder = output_folder(Shelf::Documents);
    dialog.show(
        "Share the level as one file", FileDialog::Purpose::Save,
        fresh_level_path(folder, desk_->document().scene().level->title),
        [this](const fs::path& chosen) { desk_->share_level(chosen); },
        std::string(kSharedExtension));
}

void FileActions::save_preset_as() {
    make_folder(preset_folder());
    dialog.show("Save the settings as a preset", FileDialog::Purpose::Save, preset_folder(),
                [this](const fs::path& file) {
                    Preset preset{hand_->stage().settings()};
                    if (desk_->document().in_studio()) {
                        const Scene scene = desk_->document().scene();
                        preset = {scene.settings, scene.shot};
                        preset.shot.cues.reset();
                    }
                    save_preset(preset, file);
                    notices_->add_news("Saved " + file.string());
                });
}

void FileActions::export_shards() {
    const std::optional<int> object = hand_->selection();
    if (!object) {
        throw Error("There is nothing to export.");
    }
    const fs::path folder = fresh_output_path("");
    for (const std::string& warning : write_shard_folder(folder, hand_->stage(), *object, {true})) {
        notices_->add_error(warning);
    }
    notices_->add_news("Exported " + hand_->stage().objects()[*object].definition().name + " to " +
                       folder.string());
    if (hand_->stage().find_whole(*object)) {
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
