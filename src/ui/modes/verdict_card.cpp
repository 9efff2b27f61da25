#include "ui/modes/verdict_card.hpp"
#include <fmt/core.h>

#include "audio/voicing.hpp"
#include "formats/builtin_scenes.hpp"
#include "play/campaign.hpp"
#include "ui/widgets/theme.hpp"
#include "ui/widgets/widgets.hpp"

namespace shatterbox {
namespace {

constexpr double kPopSeconds = 0.3;
constexpr float kWidthEms = 19;

void draw_popping_stars(int stars, double seconds) {
    ImGui::Dummy({em(kWidthEms), em(3.6F)});
    const Vec2 middle = item_bounds(0).centre();
    for (int star = 0; star < kMostStars; ++star) {
        const Vec2 centre = middle + Vec2((star - 1) * double{em(3.6F)}, star == 1 ? 0 : em(0.25F));
        const double radius = em(star == 1 ? 1.75F : 1.45F);
        const double age = std::min(1.0, (seconds - star * kSecondsBetweenStars) / kPopSeconds);
        draw_star(centre, radius, false);
        if (star < stars && age > 0) {
            draw_star(centre, radius * (age + 0.55 * std::sin(kPi * age)), true);  // It overshoots.
        }
    }
}

void centred_text(const std::string& words) {
    centre_next(ImGui::CalcTextSize(words.c_str()).x);
    text(words);
}

void draw_choices(const Referee& referee, Trial trial, const OpenDocuments& documents,
                  Commands& commands) {
    const bool won = referee.outcome() == Outcome::Won;
    const Vec2 size((em(kWidthEms) - 2 * ImGui::GetStyle().ItemSpacing.x) / 3, em(2.1F));
    const Vec2 row(em(kWidthEms), size.y);
    if (documents.run()) {
        commands.button(won ? "Next room" : "Run again", CommandId::NextLevel, row, "Go on", true);
        return;
    }
    if (won && trial == Trial::Test) {
        commands.button("Share...", CommandId::ShareLevel, row,
                        "Write it as one file with its pictures", true);
        commands.button("Go on editing", CommandId::LevelEditor, row, "End the test");
    } else if (won) {
        const std::optional<std::string> next = source_after(referee.level());
        const char* onward = next == kEnding ? "Take a bow" : "Next level";
        commands.button(next ? onward : "All levels", CommandId::NextLevel, row, "Go on", true);
    }
    commands.button("Retry", CommandId::Reset, size, "Start the level again", !won);
    ImGui::SameLine();
    commands.button("Replay", CommandId::Replay, size, "Watch this attempt again");
    ImGui::SameLine();
    commands.button("Record", CommandId::RecordAttempt, size,
                    "Make a clip of this attempt. The Record menu has its format");
}

}  // namespace

bool VerdictCard::animating() const {
    return seconds_shown_ && *seconds_shown_ < kMostStars * kSecondsBetweenStars + kPopSeconds;
}

void VerdictCard::draw(const Referee& referee, Trial trial, const OpenDocuments& documents,
                       Commands& commands, const Bounds& area) {
    if (referee.outcome() == Outcome::Open) {
        seconds_shown_.reset();
        return;
    }
    const double seconds = seconds_shown_ ? *seconds_shown_ + ImGui::GetIO().DeltaTime : 0;
    seconds_shown_ = seconds;
    const bool won = referee.outcome() == Outcome::Won;
    constexpr std::array kTitles{"Not this time", "Done", "Well done", "Perfect"};
    const char* title = kTitles[referee.stars()];

    ImGui::PushStyleColor(ImGuiCol_Border, to_imgui(won ? kAccent : kDanger));
    ImGui::SetNextWindowBgAlpha(0.93F);
    const float across = referee.level().goal.kind->result_in_middle ? 1 : 0.5F;
    const Vec2 margin(em(1));
    begin_card("Verdict",
               to_imgui(area.min + margin + (area.size() - 2.0 * margin) * Vec2(across, 0)),
               {across, 0});
    ImGui::PopStyleColor();
    if (const std::optional<DailyRun>& run = documents.run()) {
        large_text(won ? "Room cleared" : "The run is over", won ? kAccent : kDanger, true);
        centred_text(
            fmt::format("{} in all{}", run->score, run->is_best ? ", your best today" : ""));
    } else if (won) {
        large_text(title, kAccent, true);
        draw_popping_stars(referee.stars(), seconds);
    } else {
        large_text(title, kDanger, true);
        centred_text(referee.cause_of_loss());
    }
    if (won || !referee.standing().met) {
        centred_text(referee.standing().words);
    }
    if (won && trial == Trial::Test) {
        centred_text("Your win is stored with the level");
    } else if (won && source_after(referee.level()) == kEnding) {
        const std::vector<std::string> all = builtin_levels();
        centred_text(fmt::format("That was the last. You have {} of {} stars",
                                 stars_in(documents.progress(), all), kMostStars * all.size()));
    }
    ImGui::Spacing();
    draw_choices(referee, trial, documents, commands);
    ImGui::End();
}

}  // namespace shatterbox
