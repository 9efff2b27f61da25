#include "play/session.hpp"

#include <gtest/gtest.h>

#include "platform/error.hpp"
#include "play/pacer.hpp"
#include "support/scenes.hpp"

namespace shatterbox {
namespace {

void expect_no_overlap(const Stage& stage) {
    for (const Piece& a : stage.pieces()) {
        for (const Piece& b : stage.pieces()) {
            EXPECT_TRUE(a.id == b.id || !a.world_bounds().overlaps(b.world_bounds()));
        }
    }
}

TEST(Session, HangsSeveralPicturesApart) {
    for (const std::size_t count : {2U, 3U, 7U}) {
        const Session session(open_files(std::vector<std::string>(count, "builtin:knight")), {});
        EXPECT_EQ(session.stage().pieces().size(), count);
        expect_no_overlap(session.stage());
    }
}

TEST(Session, HangsADroppedPictureInFreeSpace) {
    Session session(open_files({"builtin:knight"}), {});
    session.open("builtin:crate", {8, 4.5});
    EXPECT_EQ(session.stage().pieces().size(), 2U);
    expect_no_overlap(session.stage());
}

TEST(Session, IsUntouchedByABadFile) {
    Session session(open_files({"builtin:knight"}), {});
    const std::uint64_t hash = session.simulation().hash();
    EXPECT_THROW(session.open("missing.png", {}), Error);
    EXPECT_THROW(session.open("missing.json", {}), Error);
    EXPECT_EQ(session.simulation().hash(), hash);
}

TEST(Session, ResetKeepsSlidersAndDroppedPictures) {
    Session session(open_files({"builtin:knight"}), {});
    session.open("builtin:gem", {2, 2});
    const std::uint64_t hash = session.simulation().hash();
    session.act(SetAction{{{Setting::Cracks, 11}}, true});
    session.act(ShatterAction{point_on(session.stage().pieces()[0])});
    session.advance();
    session.reset();
    EXPECT_EQ(session.simulation().hash(), hash);
    EXPECT_EQ(session.stage().settings()[Setting::Cracks], 11);
}

TEST(Pacer, KeepsSixtyTicksASecondAndNeverChasesLostTime) {
    Pacer pacer;
    pacer.ticks_due(0);
    int ticks = 0;
    for (int frame = 0; frame < 144; ++frame) {
        ticks += pacer.ticks_due(1.001 / 144);
    }
    EXPECT_EQ(ticks, 60);
    EXPECT_EQ(pacer.ticks_due(10), Pacer::kMaxTicksPerFrame);
    EXPECT_EQ(pacer.ticks_due(0), 0);
}

TEST(Pacer, StepsOnceWhilePaused) {
    Pacer pacer;
    pacer.single_step();
    EXPECT_EQ(pacer.ticks_due(1), 1);
    EXPECT_EQ(pacer.ticks_due(1), 0);
}

}  // namespace
}  // namespace shatterbox
