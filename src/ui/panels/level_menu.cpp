#include "ui/panels/level_menu.hpp"
#include <fmt/core.h>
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

}  // namespace

void LevelMenu::make_card() {
    if (!renderer_) {
        renderer_ = std::make_unique<Renderer>();
    }
    const std::string& source = sources_[cards_.size()];
    const Scene scene = load_scene(source);
    Image picture =
        renderer_
            ->draw(Session(scene, {}).frame(), {}, View::of_arena(scene.arena, kThumbnailSize), {})
            .read();
    cards_.push_back(
        {scene.level->title, std::make_shared<const Sprite>(source, std::move(picture))});
    if (complete()) {
        renderer_.reset();
    }
}

bool LevelMenu::draw_card(const Progress& progress, std::size_t index, float width, bool is_next) {
    const Vec2 picture = kThumbnailSize * (width / kThumbnailSize.x);
    const bool chosen = ImGui::InvisibleButton(sources_[index].c_str(),
                                               to_imgui(picture + Vec2(0, em(kCaptionEms))));
    name_item(sources_[index]);
    const bool hovered = ImGui::IsItemHovered();
    const Bounds box = item_bounds(0);
    const Vec2 caption(box.min.x + em(0.6F), box.max.y - em(kCaptionEms / 2));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(to_imgui(box.min), to_imgui(box.max),
                       ImGui::GetColorU32(hovered ? ImGuiCol_Button : ImGuiCol_Header), em(0.3F));
    const auto write = [&](const std::string& words, float indent, Rgba colour) {
        list.AddText(to_imgui(glm::floor(caption + Vec2(indent, -em(0.5F)))), to_imgui(colour),
                     words.c_str());
    };
    write(std::to_string(index + 1), 0, is_next ? kAccent : kDimText);
    if (index < cards_.size()) {
        const double inset = em(0.2F);
        draw_picture(list, thumbnails_.texture_of(cards_[index].thumbnail), picture,
                     {box.min + inset, box.min + picture - Vec2(inset, 0)}, {255, 255, 255, 255});
        write(cards_[index].title, em(1.5F), kText);
    }
    const int stars = progress.stars(builtin_level_id(sources_[index]));
    for (int star = 0; star < kMostStars; ++star) {
        draw_star(
            {box.max.x - em(1 + 1.15F * static_cast<float>(kMostStars - 1 - star)), caption.y},
            em(0.52F), star < stars);
    }
    if (hovered || is_next) {
        list.AddRect(to_imgui(box.min), to_imgui(box.max), to_imgui(hovered ? kText : kAccent),
                     em(0.3F), 0, 2.0F);
    }
    return chosen;
}

bool LevelMenu::draw_header(const Progress& progress) const {
    int stars = 0;
    for (const std::string& source : sources_) {
        stars += progress.stars(builtin_level_id(source));
    }
    large_text("Challenges", kText);
    const Bounds title = item_bounds(0);
    draw_star({title.max.x + em(2), title.centre().y}, em(0.65F), true);
    const auto most = kMostStars * std::ssize(sources_);
    ImGui::GetWindowDrawList()->AddText(
        to_imgui(glm::floor(Vec2(title.max.x + em(3), title.centre().y - em(0.5F)))),
        to_imgui(kStarColour),
        fmt::format("{} of {}{}", stars, most, stars == most ? ". Nothing is left standing." : "")
            .c_str());
    const float width = em(7);
    ImGui::SameLine(ImGui::GetWindowWidth() - ImGui::GetStyle().WindowPadding.x - width);
    return lit_button("Sandbox", false, {width, em(1.8F)});
}

std::optional<std::string> LevelMenu::draw(const Progress& progress, float top) {
    if (!complete()) {
        make_card();
    }
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(1.6F), em(1.2F)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(kGapEms), em(kGapEms)});
    begin_dock("Levels", {0, top}, {window.x, window.y - top});
    std::optional<std::string> chosen;
    if (draw_header(progress)) {
        chosen = "";
    }
    const Grid grid = grid_for(static_cast<int>(sources_.size()), ImGui::GetContentRegionAvail());
    const auto next = std::ranges::find_if(sources_, [&](const std::string& source) {
        return progress.stars(builtin_level_id(source)) == 0;
    });
    for (std::size_t index = 0; index < sources_.size(); ++index) {
        if (index % grid.columns != 0) {
            ImGui::SameLine();
        } else {
            centre_next(static_cast<float>(grid.columns) * (grid.width + em(kGapEms)) -
                        em(kGapEms));
        }
        if (draw_card(progress, index, std::floor(grid.width),
                      next != sources_.end() && *next == sources_[index])) {
            chosen = sources_[index];
        }
    }
    ImGui::End();
    ImGui::PopStyleVar(2);
    return chosen;
}

std::optional<std::string> level_after(const Level& level) {
    const std::vector<std::string> levels = builtin_levels();
    const std::optional<std::size_t> index = builtin_level_index(level.id);
    return index && *index + 1 < levels.size() ? std::optional(levels[*index + 1]) : std::nullopt;
}

}  // namespace shatterbox
