#include "ui/interface.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "play/handed_text.hpp"
#include "scene/scene_contents.hpp"
#include "ui/panels/document_cards.hpp"
#include "ui/panels/key_list.hpp"
#include "ui/widgets/control_map.hpp"
#include "ui/widgets/imgui_versions.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

/// SDL reports no mouse motion while a file is dragged over the window.
Vec2 drop_point(const SDL_DropEvent& drop) {
    Pixel mouse{};
    Pixel window{};
    SDL_GetGlobalMouseState(&mouse.x, &mouse.y);
    SDL_GetWindowPosition(SDL_GetWindowFromID(drop.windowID), &window.x, &window.y);
    return {mouse - window};
}

}  // namespace

Interface::Interface(OpenDocuments& documents, Viewer& viewer, Preferences& preferences)
    : documents_(&documents), viewer_(&viewer), preferences_(&preferences) {
    if (const Settings& settings = context_.stage().settings(); settings.has(Setting::Material)) {
        context_.material = settings.whole(Setting::Material);
    }
    follow_mode();
}

Mode& Interface::follow_mode() {
    if (mode_ && turn_ == documents_->turn() && !mode_->is_over()) {
        return *mode_;
    }
    turn_ = documents_->turn();
    viewer_->camera = {};
    viewer_->rewinder = {};
    viewer_->bottom_margin = 0;
    levels_visible_ = false;
    shows_missing_ = true;
    files_.close_dialogs();  // It was about the document that has gone.
    context_.picked = {};
    const ModeRules before = mode_ ? mode_->rules() : ModeRules();
    if (!before.edits || tools_.in_hand().needs_editor()) {
        tools_.take(tool_kinds().front());
    }
    mode_ = make_mode({documents_, &context_, &tools_, &commands_, viewer_, &files_, &takes_,
                       &notices_, &tuner_, &fast_forward_});
    if (!before.shows_world || !shows_world()) {
        viewer_->pacer = {};
    }
    if (!mode_->rules().tunes) {
        tuner_ = {};
    }
    return *mode_;
}

void Interface::catch_up() {
    follow_mode();
    commands_.run_asked(notices_, [this] { follow_mode(); });
    for (Message& message : documents_->take_messages()) {
        (notices_.*
         (message.is_error ? &Notices::add_error : &Notices::add_news))(std::move(message.text));
    }
}

void Interface::handle(const SDL_Event& event) {
    if (event.type == SDL_QUIT) {
        commands_.ask([this] { quit(); });
    } else if (event.type == SDL_KEYDOWN) {
        press(event.key.keysym, event.key.repeat != 0);
    } else if (event.type >= SDL_DROPFILE && event.type <= SDL_DROPCOMPLETE) {
        take_drop(event.drop);
    } else if (event.type == SDL_CLIPBOARDUPDATE) {
        clipboard_is_newest_ = false;
    }
    catch_up();
}

void Interface::take_drop(const SDL_DropEvent& drop) {
    const std::unique_ptr<char, decltype(&SDL_free)> text(drop.file, SDL_free);
    // SDL leaves out of a list of addresses those that are not files.
    if (std::exchange(drop_is_empty_, drop.type == SDL_DROPBEGIN) &&
        drop.type == SDL_DROPCOMPLETE) {
        notices_.add_error(std::string(kLinkAdvice));
    }
    if (!text) {
        return;
    }
    levels_visible_ = false;
    commands_.ask([this, is_file = drop.type == SDL_DROPFILE, words = std::string(text.get()),
                   point = view().world_to_screen().unapply(drop_point(drop))] {
        if (is_file) {
            files_.open(words, point);
        } else if (!files_.open_text(words, point)) {
            notices_.add_error("That text names no file. Drop a picture, a scene or a level.");
        }
    });
}

void Interface::press(const SDL_Keysym& key, bool repeat) {
    if (key.sym == SDLK_ESCAPE) {
        const bool was_busy = close_popup() || files_.has_dialog() || ImGui::GetIO().WantTextInput;
        files_.close_dialogs();
        fast_forward_.cancel();
        tools_.cancel_aim();
        if (!was_busy) {
            mode_->close_dialog();
            files_.loader.cancel();
            documents_->resolve_conflict(OpenDocuments::Choice::Cancel);
            why_unkept_.clear();
        }
        keys_visible_ = levels_visible_ = false;
        context_.picked = was_busy ? context_.picked : Selection();
        ui_visible_ = true;
    }
    if (files_.has_dialog() && !repeat && (key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER)) {
        files_.dialog.confirm();
        files_.crop_dialog.confirm();
    }
    if (ImGui::GetIO().WantTextInput || files_.has_dialog()) {
        return;
    }
    const Shortcut pressed{key.sym, (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0,
                           (key.mod & KMOD_SHIFT) != 0};
    for (const UiCommand& command : commands_.all()) {
        if (command.shortcut.key != 0 && command.shortcut == pressed &&
            (command.repeats || !repeat) && command.available()) {
            commands_.ask(command);
            break;
        }
    }
    for (const ToolKind& kind : tool_kinds()) {
        if (!pressed.control && key.sym == SDL_tolower(kind.key) && mode_->offers(kind)) {
            tools_.take(kind);
        }
    }
}

bool Interface::prepare() {
    was_working_ = files_.loader.busy() || fast_forward_.busy();
    files_.loader.update(notices_);
    notices_.attempt([this] { fast_forward_.update(); });
    catch_up();
    return !levels_visible_ && !fast_forward_.busy() && mode_->rules().time_runs &&
           viewer_->rewinder.shown() == nullptr;
}

void Interface::follow(double elapsed_seconds) {
    mode_->update(levels_visible_ ? 0 : elapsed_seconds);
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) {
        document().let_go_of_sliders();
    }
    takes_.update(document(), elapsed_seconds);
    viewer_->shows_guide = takes_.running();
    catch_up();
}

bool Interface::animating() const {
    const bool replay_runs = document().ticks_to_end() > 0 && !viewer_->pacer.paused();
    return (levels_visible_ ? !level_menu_.complete() : mode_->animating() || replay_runs) ||
           tools_.tool().busy() || was_working_ || keys_must_wait() ||
           files_.crop_dialog.visible() || files_.dialog.waits_for_desktop() || !notices_.empty() ||
           takes_.running() || takes_.rendering() || viewer_->rewinder.shown() != nullptr;
}

void Interface::draw(const std::string& standing_error) {
    if (ui_visible_) {
        menu_bar_.draw(mode_->rules());
    }
    if (levels_visible_) {
        draw_level_menu();
    } else {
        mode_->draw(ui_visible_);
        if (shows_world() && viewer_->rewinder.shown() == nullptr) {
            draw_world();
        }
        draw_cards();
    }
    if (keys_visible_) {
        draw_key_list(commands_, preferences_->scrolling_pans, keys_visible_);
    }
    draw_questions();
    files_.dialog.draw(notices_);
    files_.crop_dialog.draw();
    takes_.draw(std::max(em(2.4F), static_cast<float>(viewer_->bottom_margin)), commands_,
                [this](Take take) { edit_take(std::move(take)); });
    files_.loader.draw();
    catch_up();
    notices_.draw(standing_error, static_cast<float>(viewer_->free_area().min.y));
    thumbnails_.prune();
}

void Interface::draw_level_menu() {
    using enum LevelMenu::Choice::Kind;
    const std::optional<LevelMenu::Choice> chosen =
        level_menu_.draw(*documents_, ui_visible_ ? ImGui::GetFrameHeight() : 0);
    if (!chosen) {
        return;
    }
    if (chosen->kind == Level) {
        commands_.ask([this, source = chosen->source] { files_.open(source); });
    } else if (chosen->kind == Remove) {
        commands_.ask([this, file = chosen->source] {
            documents_->remove_level(file);
            level_menu_.refresh(*documents_);
        });
    } else if (chosen->kind == DailyRun) {
        commands_.ask([this] { documents_->start_run(today()); });
    } else if (chosen->kind == NewLevel) {
        commands_.ask([this] { documents_->enter_empty_editor(); });
    } else if (!mode_->level_id()) {
        levels_visible_ = false;
    } else {
        commands_.ask(CommandId::BackToSandbox);
    }
}

void Interface::draw_world() {
    const double progress = viewer_->pacer.progress();
    const Vec2 arena = context_.stage().arena();
    viewer_->follow_mouse(arena);
    name_area("Arena",
              {view().world_to_screen()({0, arena.y}), view().world_to_screen()({arena.x, 0})});
    if (viewer_->overlays.stress) {
        stress_overlay_.draw(context_.stage(), view(), progress);
        if (ui_visible_) {
            draw_stress_legend(context_.stage(), viewer_->free_area());
        }
    }
    overlays_.draw(context_.stage(), view(), progress, viewer_->overlays);
    if (viewer_->overlays.crumble_order) {
        crumble_overlay_.draw(document().session().simulation(), context_.selection(), view(),
                              progress);
    }
    notices_.attempt([&] {
        tools_.use(context_,
                   {view(), progress, [this](const ToolKind& kind) { return mode_->offers(kind); },
                    !tuner_.enabled(), ui_visible_});
    });
}

void Interface::draw_cards() {
    if (!ui_visible_) {
        return;
    }
    const Bounds free = viewer_->free_area();
    const Vec2 arena = context_.stage().arena();
    const double middle = Camera().view(arena, free.max, free).world_to_screen()(arena / 2.0).x;
    const bool rewinds = viewer_->rewinder.shown() != nullptr;
    const double bottom = document().replaying() && !rewinds
                              ? draw_replay_bar(document(), fast_forward_.busy(), commands_, middle)
                              : free.max.y;
    if (rewinds) {
        draw_hint(fmt::format("{:.1f} s back. Let go to play on from here",
                              viewer_->rewinder.seconds_back()),
                  kAccent, middle, bottom);
    } else if (takes_.running()) {
        draw_guide(viewer_->guide(), free);
        draw_hint(fmt::format("Recording, {:.0f} s. F9 stops", takes_.seconds()), kDanger, middle,
                  bottom);
    } else if (const std::string hint = mode_->hint(); !hint.empty()) {
        draw_hint(hint, kAccent, middle, bottom);
    }
    if (!documents_->offers().empty()) {
        draw_offer(documents_->offers().front(), commands_, free);
    } else if (shows_missing_) {
        shows_missing_ = draw_missing(missing_pictures(document().arranged()), commands_, free);
    }
}

void Interface::draw_questions() {
    if (files_.has_dialog()) {
        return;
    }
    if (!why_unkept_.empty()) {
        if (const std::optional<UnkeptChoice> choice = draw_unkept(why_unkept_)) {
            why_unkept_.clear();
            if (choice == UnkeptChoice::QuitAnyway) {
                gave_up_unsaved_ = true;
                commands_.ask([this] { quit_at_once(); });
            } else if (choice != UnkeptChoice::Cancel) {
                commands_.ask(choice == UnkeptChoice::SaveAs ? CommandId::SaveAs : CommandId::Quit);
            }
        }
    } else if (const std::optional<std::filesystem::path>& file = documents_->conflict()) {
        if (const std::optional<OpenDocuments::Choice> choice = draw_conflict(*file)) {
            commands_.ask([this, chosen = *choice] { documents_->resolve_conflict(chosen); });
        }
    }
}

}  // namespace shatterbox
