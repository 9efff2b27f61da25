#include "ui/verdict_card.hpp"
#include "audio/sound.hpp"
#include "formats/scene_file.hpp"
#include "ui/commands.hpp"
#include "ui/level_menu.hpp"
#include "ui/theme.hpp"
#include "ui/widgets.hpp"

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

/// What a button chose may replace the session, so it runs once the card is drawn.
using Choice = void (*)(Workbench&);

void record_attempt(Workbench& bench) {
    if (const std::optional<Referee>& referee = bench.session.referee()) {
        bench.takes.record_span(bench, bench.session.first_tick_since_reset(),
                                referee->last_tick() + kTicksPerSecond / 2);
    }
}

Choice draw_choices(bool won, bool has_next) {
    Choice choice = nullptr;
    const auto offer = [&](const char* label, bool lit, float width, Choice what,
                           std::string_view help) {
        choice = lit_button(label, lit, {width, em(2.1F)}) ? what : choice;
        tooltip(help);
    };
    const float width = (em(kWidthEms) - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
    if (won) {
        offer(has_next ? "Next level" : "All levels", true, em(kWidthEms), open_next_level,
              "Or press N.");
    }
    offer("Retry", !won, width, ui_command("Reset").run, "Or press R.");
    ImGui::SameLine();
    offer("Replay", false, width, ui_command("Replay").run, "Watch this attempt again (F10).");
    ImGui::SameLine();
    offer("Record", false, width, record_attempt,
          "Make a clip of this attempt. The Record menu has its format.");
    return choice;
}

}  // namespace

bool VerdictCard::animating() const {
    return seconds_shown_ && *seconds_shown_ < kMostStars * kSecondsBetweenStars + kPopSeconds;
}

void VerdictCard::draw(Workbench& bench, const Bounds& area) {
    const std::optional<Referee>& referee = bench.session.referee();
    if (!referee || referee->outcome() == Outcome::Open) {
        seconds_shown_.reset();
        return;
    }
    const double seconds = seconds_shown_ ? *seconds_shown_ + ImGui::GetIO().DeltaTime : 0;
    seconds_shown_ = seconds;
    const bool won = referee->outcome() == Outcome::Won;
    constexpr std::array kTitles{"Not this time", "Done", "Well done", "Perfect"};
    const char* title = kTitles[referee->stars()];

    ImGui::PushStyleColor(ImGuiCol_Border, to_imgui(won ? kAccent : kDanger));
    ImGui::SetNextWindowBgAlpha(0.93F);
    const float across = referee->level().goal.kind->result_in_middle ? 1 : 0.5F;
    const Vec2 margin(em(1));
    begin_card("Verdict",
               to_imgui(area.min + margin + (area.size() - 2.0 * margin) * Vec2(across, 0)),
               {across, 0});
    ImGui::PopStyleColor();
    large_text(title, won ? kAccent : kDanger, true);
    if (won) {
        draw_popping_stars(referee->stars(), seconds);
    } else {
        centred_text(referee->cause_of_loss());
    }
    if (won || !referee->standing().met) {
        centred_text(referee->standing().words);
    }
    ImGui::Spacing();
    const std::optional<std::size_t> index = builtin_level_index(referee->level().id);
    const Choice choice = draw_choices(won, index && *index + 1 < builtin_levels().size());
    ImGui::End();
    if (choice != nullptr) {
        bench.notices.attempt([&] { choice(bench); });
    }
}

}  // namespace shatterbox
