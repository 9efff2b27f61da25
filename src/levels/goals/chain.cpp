#include <fmt/core.h>

#include <algorithm>

#include "levels/goals/kinds.hpp"

namespace shatterbox {
namespace {

/// A break within this many ticks of the last is the next link of its chain.
constexpr int kLinkTicks = 3 * kTicksPerSecond / 2;
constexpr int kPointsPerLink = 10;

struct Link {
    int tick = 0;
    int object = 0;
    int number = 1;  ///< In its chain.
};

std::vector<Link> links_of(const Goal& goal, const Stage& stage) {
    std::vector<Link> links;
    for (int object = 0; object < std::ssize(stage.objects()); ++object) {
        if (const std::optional<int> tick = stage.objects()[object].broken_at;
            tick && goal.is_about(stage, object)) {
            links.push_back({*tick, object});
        }
    }
    std::ranges::stable_sort(links, {}, &Link::tick);
    for (std::size_t i = 1; i < links.size(); ++i) {
        links[i].number +=
            links[i].tick - links[i - 1].tick <= kLinkTicks ? links[i - 1].number : 0;
    }
    return links;
}

Standing chain_judge(const Goal& goal, const Stage& stage) {
    double score = 0;
    int longest = 0;
    for (const Link& link : links_of(goal, stage)) {
        score += kPointsPerLink * link.number;
        longest = std::max(longest, link.number);
    }
    return {score, std::min(1.0, score / goal.pass), score >= goal.pass, score >= goal.gold,
            longest > 1 ? fmt::format("{} points, chain of {}", score, longest)
                        : fmt::format("{} points", score)};
}

std::string chain_task(const Goal& goal) {
    return fmt::format(
        "Reach {} points. In a chain, each marked thing scores {} more than the last", goal.pass,
        kPointsPerLink);
}

std::string chain_gold_task(const Goal& goal) {
    return fmt::format("{} points", goal.gold);
}

/// The points rise from where each thing broke.
std::vector<Label> chain_labels(const Goal& goal, const Stage& stage) {
    constexpr double kRise = 0.8;  // Metres.
    std::vector<Label> all;
    for (const Link& link : links_of(goal, stage)) {
        if (const double age = 1.0 * (stage.tick() - link.tick) / kLinkTicks; age < 1) {
            all.push_back({fmt::format("+{}", kPointsPerLink * link.number),
                           stage.objects()[link.object].broken_where + Vec2(0, kRise * age),
                           Vec2(0.5), kGoldColour});
        }
    }
    return all;
}

}  // namespace

/// Its measure is the score.
GoalKind chain_goal() {
    return {.name = "chain",
            .summary = "Score with a chain",
            .threshold = {"score", {10, 1e6}, 100, 1e6, "Score"},
            .breaks_its_objects = true,
            .takes_every_use = true,
            .judge = chain_judge,
            .task = chain_task,
            .gold_task = chain_gold_task,
            .mark = mark_while_whole,
            .labels = chain_labels};
}

}  // namespace shatterbox
