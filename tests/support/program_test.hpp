#pragma once

#include <gmock/gmock.h>

#include "support/scenes.hpp"
#include "support/workspace.hpp"

namespace shatterbox {

/// Runs the real program in a folder that has ring.png in it.
class ProgramTest : public testing::Test {
public:
    ProgramTest() { files.write("ring.png", ring_image(96)); }

    Finished succeed(const Arguments& arguments) const {  // NOLINT(modernize-use-nodiscard)
        Finished finished = files.shatterbox(arguments);
        EXPECT_EQ(finished.status, 0) << finished.err;
        return finished;
    }

    void expect_refusal(const Arguments& arguments, int status, const std::string& message) const {
        const Finished finished = files.shatterbox(arguments);
        EXPECT_EQ(finished.status, status) << finished.err;
        EXPECT_THAT(finished.err, testing::HasSubstr(message));
        EXPECT_EQ(finished.out, "");
    }

    Workspace files;
};

}  // namespace shatterbox
