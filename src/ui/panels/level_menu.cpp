#include "ui/panels/level_menu.hpp"
#include <fmt/core.h>
#include "formats/builtin_scenes.hpp"
#include "formats/scene_file.hpp"
#include "platform/error.hpp"
#include "platform/files.hpp"
#include "play/campaign.hpp"
#include "play/daily_room.hpp"
#include "play/session.hpp"
#include "ui/widgets/control_map.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

constexpr Vec2 kThumbnailSize{480, 300};
constexpr float kCaptionEms = 2.2F;
constexpr float kGapEms = 1;
constexpr float kNarrowestCardEms = 13;

constexpr std::size_t kDailyPage = kChapters.size();
constexpr std::size_t kOwnPage = kDailyPage + 1;

struct Grid {
    int columns = 1;
    float width = 0;  ///< Of a card.
};

/// The largest cards that all fit, or if those would be too small, a page that scrolls.
Grid grid_for(int count, ImVec2 room) {
    const float gap = em(kGapEms);
    const auto share = [&](float length, int parts) {
        return (length + gap) / static_cast<float>(parts) - gap;
    };
    Grid best;
    for (int columns = 1; columns <= count; ++columns) {
        const float height = share(room.y, (count + columns - 1) / columns) - em(kCaptionEms) - 1;
        const float width =
            std::min(share(room.x, columns),
                     height * static_cast<float>(kThumbnailSize.x / kThumbnailSize.y));
        best = width > best.width ? Grid{columns, width} : best;
    }
    const int fitting =
        std::max(1, static_cast<int>((room.x + gap) / (em(kNarrowestCardEms) + gap)));
    return best.width >= em(kNarrowestCardEms) ? best : Grid{fitting, share(room.x, fitting)};
}

std::string first_not_won(const Progress& progress) {
    for (const std::string& source : builtin_levels()) {
        if (progress.stars(builtin_level_id(source)) == 0) {
            return source;
        }
    }
    return "";
}

/// True if the player chose the sandbox.
bool draw_header(const Progress& progress) {
    const std::vector<std::string> sources = builtin_levels();
    const int stars = stars_in(progress, sources);
    large_text("Challenges", kText);
    const Bounds title = item_bounds(0);
    draw_star({title.max.x + em(2), title.centre().y}, em(0.65F), true);
    const auto most = kMostStars * std::ssize(sources);
    ImGui::GetWindowDrawList()->AddText(
        to_imgui(glm::floor(Vec2(title.max.x + em(3), title.centre().y - em(0.5F)))),
        to_imgui(kStarColour),
        fmt::format("{} of {}{}", stars, most, stars == most ? ". Nothing is left standing." : "")
            .c_str());
    const float width = em(7);
    ImGui::SameLine(ImGui::GetWindowWidth() - ImGui::GetStyle().WindowPadding.x - width);
    return lit_button("Sandbox", false, {width, em(1.8F)});
}

}  // namespace

void LevelMenu::refresh(const OpenDocuments& documents) {
    own_levels_ = levels_in(documents.level_folder());
    std::erase_if(cards_,
                  [](const auto& entry) { return !entry.first.starts_with(kBuiltinPrefix); });
}

void LevelMenu::open(const OpenDocuments& documents, const std::optional<std::string>& level_id) {
    refresh(documents);
    if (documents.run()) {
        page_ = kDailyPage;
    } else if (level_id && !builtin_level_index(*level_id)) {
        page_ = kOwnPage;
    } else {
        const std::string id =
            level_id.value_or(builtin_level_id(first_not_won(documents.progress())));
        page_ = builtin_level_index(id).value_or(kDailyPage * kLevelsInChapter) / kLevelsInChapter;
    }
}

LevelMenu::Card LevelMenu::make_card(Loading& loaded) {
    const std::string& source = loaded.source;
    const std::string name = std::filesystem::path(source).filename().string();
    if (!renderer_) {
        renderer_ = std::make_unique<Renderer>();
    }
    try {
        const std::shared_ptr<const Session> session = loaded.session.result.get();
        const Scene& scene = session->scene();
        Image picture =
            renderer_->draw(session->frame(), {}, View::of_arena(scene.arena, kThumbnailSize), {})
                .read();
        return {scene.level ? scene.level->title : name, scene.level ? scene.level->id : "",
                std::make_shared<const Sprite>(source, std::move(picture))};
    } catch (const Error&) {
        return {name + " cannot be read"};  // Choosing it tells why.
    }
}

const LevelMenu::Card* LevelMenu::card_of(const std::string& source, const Load& load) {
    constexpr std::chrono::milliseconds kPatience{10};
    if (!cards_.contains(source) && std::exchange(is_complete_, false)) {
        const auto start = [load](const std::stop_token& stop) {
            return std::make_shared<const Session>(load({stop, true}), Settings(),
                                                   Session::Start::BeforeAnyAction);
        };
        Loading& loading =
            loading_ ? *loading_
                     : loading_.emplace(Loading{source, decltype(Loading::session)(start)});
        if (is_ready(loading.session.result, kPatience)) {
            cards_[loading.source] = make_card(loading);
            loading_.reset();
        }
    }
    const auto found = cards_.find(source);
    return found != cards_.end() ? &found->second : nullptr;
}

bool LevelMenu::draw_card(const Progress& progress, const std::string& source, float width,
                          bool is_next) {
    const Vec2 picture = kThumbnailSize * (width / kThumbnailSize.x);
    ImGui::PushID(source.data(), source.data() + source.size());
    const bool chosen =
        ImGui::InvisibleButton("##card", to_imgui(picture + Vec2(0, em(kCaptionEms))));
    ImGui::PopID();
    name_item(source);
    const Card* card =
        ImGui::IsItemVisible() ? card_of(source, std::bind_front(load_scene, source)) : nullptr;
    const bool hovered = ImGui::IsItemHovered();
    const Bounds box = item_bounds(0);
    const Vec2 caption(box.min.x + em(0.6F), box.max.y - em(kCaptionEms / 2));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(to_imgui(box.min), to_imgui(box.max),
                       ImGui::GetColorU32(hovered ? ImGuiCol_Button : ImGuiCol_Header), em(0.3F));
    const auto write = [&](const std::string& words, float indent, Rgba colour) {
        list.PushClipRect(to_imgui(box.min), to_imgui(box.max - Vec2(em(4), 0)), true);
        note_letters(words);
        list.AddText(to_imgui(glm::floor(caption + Vec2(indent, -em(0.5F)))), to_imgui(colour),
                     words.c_str());
        list.PopClipRect();
    };
    if (card != nullptr) {
        const std::optional<std::size_t> index = builtin_level_index(card->id);
        write(index ? std::to_string(*index + 1) : "", 0, is_next ? kAccent : kDimText);
        write(card->title, index ? em(1.5F) : 0, kText);
        for (int star = 0; star < kMostStars; ++star) {
            draw_star(
                {box.max.x - em(1 + 1.15F * static_cast<float>(kMostStars - 1 - star)), caption.y},
                em(0.52F), star < progress.stars(card->id));
        }
    }
    if (card != nullptr && card->thumbnail) {
        const double inset = em(0.2F);
        draw_picture(list, thumbnails_.texture_of(card->thumbnail), picture,
                     {box.min + inset, box.min + picture - Vec2(inset, 0)}, {255, 255, 255, 255});
    }
    if (hovered || is_next) {
        list.AddRect(to_imgui(box.min), to_imgui(box.max), to_imgui(hovered ? kText : kAccent),
                     em(0.3F), 0, 2.0F);
    }
    return chosen;
}

std::optional<LevelMenu::Choice> LevelMenu::draw_levels(const Progress& progress,
                                                        const std::vector<std::string>& sources) {
    const Grid grid = grid_for(static_cast<int>(std::max(sources.size(), kLevelsInChapter)),
                               ImGui::GetContentRegionAvail());
    const std::string next = first_not_won(progress);
    std::optional<Choice> chosen;
    for (std::size_t index = 0; index < sources.size(); ++index) {
        if (index % grid.columns != 0) {
            ImGui::SameLine();
        } else {
            centre_next(static_cast<float>(grid.columns) * (grid.width + em(kGapEms)) -
                        em(kGapEms));
        }
        if (draw_card(progress, sources[index], std::floor(grid.width), sources[index] == next)) {
            chosen = Choice{Choice::Kind::Level, sources[index]};
        }
        if (page_ == kOwnPage) {
            tooltip(fmt::format("{}, {}\nRight-click to remove it.",
                                std::filesystem::path(sources[index]).filename().string(),
                                time_of_last_write(sources[index])));
            chosen = ImGui::IsItemClicked(ImGuiMouseButton_Right)
                         ? Choice{Choice::Kind::Remove, sources[index]}
                         : chosen;
        }
    }
    return chosen;
}

std::optional<LevelMenu::Choice> LevelMenu::draw_daily_run(const BestScores& best) {
    const int day = today();
    dim_text(
        "New rooms every day, two moves in each. The longer the chain of breaks, the higher the "
        "score. "
        "Each room asks for more, until you fall short.");
    const double height =
        std::clamp<double>(ImGui::GetContentRegionAvail().y - em(8), em(4), kThumbnailSize.y);
    const ImVec2 size = to_imgui(kThumbnailSize * height / kThumbnailSize.y);
    centre_next(size.x);
    ImGui::Dummy(size);
    if (const Card* card = card_of(fmt::format("day {}", day),
                                   [day](const LoadOptions&) { return daily_room(day, 1); });
        card != nullptr && card->thumbnail) {
        draw_picture(*ImGui::GetWindowDrawList(), thumbnails_.texture_of(card->thumbnail),
                     kThumbnailSize, item_bounds(0), {255, 255, 255, 255});
    }
    large_text(fmt::format("Best today {}, and ever {}", best.on(day), best.ever()), kStarColour,
               true);
    centre_next(size.x);
    return lit_button("Start today's run", true, {size.x, em(2.4F)})
               ? std::optional(Choice{Choice::Kind::DailyRun})
               : std::nullopt;
}

void LevelMenu::draw_tabs(const Progress& progress) {
    const float width = share_of_row(kOwnPage + 1);
    for (std::size_t page = 0; page <= kOwnPage; ++page) {
        const char* extra = page == kDailyPage ? "Daily run" : "My levels";
        if (page > 0) {
            ImGui::SameLine();
        }
        if (lit_button(page < kDailyPage ? kChapters.at(page).title : extra, page == page_,
                       {width, em(2.2F)})) {
            page_ = page;
        }
        if (page < kDailyPage) {
            const Bounds box = item_bounds(0);
            const double share =
                1.0 * stars_in(progress, levels_of_chapter(page)) / (kMostStars * kLevelsInChapter);
            ImGui::GetWindowDrawList()->AddRectFilled(
                to_imgui(Vec2(box.min.x, box.max.y + em(0.15F))),
                to_imgui(Vec2(box.min.x + box.size().x * share, box.max.y + em(0.35F))),
                to_imgui(kStarColour));
        }
    }
}

std::optional<LevelMenu::Choice> LevelMenu::draw(const OpenDocuments& documents, float top) {
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(1.6F), em(1.2F)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(kGapEms), em(kGapEms)});
    begin_dock("Levels", {0, top}, {window.x, window.y - top});
    const bool leaves = draw_header(documents.progress());
    draw_tabs(documents.progress());
    is_complete_ = true;
    std::optional<Choice> chosen;
    ImGui::PushTextWrapPos();
    if (page_ < kDailyPage) {
        dim_text(kChapters.at(page_).about);
        chosen = draw_levels(documents.progress(), levels_of_chapter(page_));
    } else if (page_ == kDailyPage) {
        chosen = draw_daily_run(documents.best_scores());
    } else {
        const bool starts = inviting_button("New level", {em(8), 0});
        ImGui::SameLine();
        dim_text("Make one in the editor, or drop a friend's .level file on the window.");
        chosen = starts ? Choice{Choice::Kind::NewLevel}
                        : draw_levels(documents.progress(), own_levels_);
    }
    ImGui::PopTextWrapPos();
    ImGui::End();
    ImGui::PopStyleVar(2);
    if (is_complete_) {
        renderer_.reset();
    }
    return leaves ? Choice{Choice::Kind::Sandbox} : chosen;
}

}  // namespace shatterbox
