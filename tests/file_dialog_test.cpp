#include "ui/widgets/file_dialog.hpp"

#include <gtest/gtest.h>
#include <imgui.h>

#include "support/workspace.hpp"
#include "ui/widgets/control_map.hpp"
#include "ui/widgets/imgui_versions.hpp"
#include "ui/widgets/theme.hpp"

namespace shatterbox {
namespace {

/// Dear ImGui with no window and no backend.
class FileDialogs : public testing::Test {
public:
    FileDialogs() {
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.DisplaySize = {800, 600};
        io.Fonts->Build();
        files.write("old.json", "{}");
    }

    void frames(int count = 1) {
        for (int frame = 0; frame < count || dialog.moving_focus(); ++frame) {
            ImGui::NewFrame();
            controls.begin_frame();
            dialog.draw(notices);
            ImGui::Render();
        }
    }

    void show(FileDialog::Purpose purpose, const std::string& suggestion) {
        dialog.show("Title", purpose, files.path(suggestion),
                    [this](const std::filesystem::path& file) {
                        chosen = file.lexically_relative(std::filesystem::canonical(files.path()))
                                     .generic_string();
                    });
        frames();
    }

    void click(const std::string& name) {
        frames(2);
        const auto row = std::ranges::find(controls.all(), name, &NamedBox::name);
        ASSERT_NE(row, controls.all().end());
        const ImVec2 mouse = to_imgui(row->box.centre());
        for (const bool down : {false, true, false}) {
            set_mouse(mouse, std::array{down});
            frames();
        }
    }

    void type_and_enter(const char* text) {
        ImGui::GetIO().AddInputCharactersUTF8(text);
        dialog.confirm();
        frames();
    }

    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context{ImGui::CreateContext(),
                                                                   ImGui::DestroyContext};
    Workspace files;
    ControlMap controls{files.path("controls.json")};
    Notices notices;
    FileDialog dialog;
    std::string chosen;
};

TEST_F(FileDialogs, TypingReplacesTheSuggestedNameWhateverCameBefore) {
    for (const int frames_closed : {0, 1, 5}) {
        show(FileDialog::Purpose::Open, "");
        dialog.close();
        frames(frames_closed);
        show(FileDialog::Purpose::Save, "suggested.json");
        type_and_enter("abc");
        EXPECT_EQ(std::exchange(chosen, ""), "abc.json");
    }
}

TEST_F(FileDialogs, EnterOpensTheFileThatWasClicked) {
    show(FileDialog::Purpose::Open, "");
    click("old.json");
    EXPECT_EQ(chosen, "");
    type_and_enter("");
    EXPECT_EQ(chosen, "old.json");
}

TEST_F(FileDialogs, ASceneIsAlwaysSavedAsJsonAndNeverOverAPicture) {
    files.write("mine.png", "a picture");
    for (const char* name : {"mine.png", "tower v1.2"}) {
        show(FileDialog::Purpose::Save, "suggested.json");
        type_and_enter(name);
        EXPECT_EQ(chosen, name + std::string(".json"));
    }
}

TEST_F(FileDialogs, ANameSurvivesGoingIntoAFolder) {
    files.write("art/other.json", "{}");
    show(FileDialog::Purpose::Save, "suggested.json");
    click("art");
    type_and_enter("");
    type_and_enter("");
    EXPECT_EQ(chosen, "art/suggested.json");
}

TEST_F(FileDialogs, AMistypedNameLeavesItOpen) {
    show(FileDialog::Purpose::Open, "");
    type_and_enter("odl.json");
    type_and_enter("nowhere/old.json");
    EXPECT_EQ(chosen, "");
    type_and_enter("old.json");
    EXPECT_EQ(chosen, "old.json");
}

TEST_F(FileDialogs, ReplacingAFileTakesASecondEnter) {
    show(FileDialog::Purpose::Save, "suggested.json");
    type_and_enter("old");
    EXPECT_EQ(chosen, "");
    type_and_enter("");
    EXPECT_EQ(chosen, "old.json");
}

}  // namespace
}  // namespace shatterbox
