#include "formats/image_path.hpp"
#include "image/codec.hpp"
#include "platform/bytes.hpp"
#include "platform/child_process.hpp"
#include "platform/clipboard.hpp"
#include "platform/files.hpp"
#include "platform/output.hpp"
#include "platform/windows/win32.hpp"
#include "play/handed_text.hpp"
#include "support/program_test.hpp"

namespace shatterbox {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using Windows = ProgramTest;

fs::path window_program() {
    return fs::path(SHATTERBOX_PROGRAM).replace_extension(".exe");
}

TEST_F(Windows, OnlyTheTerminalsProgramHasAConsoleAndTheOtherHasAnIconAndAVersion) {
    const auto subsystem = [](const fs::path& program) {
        const std::string bytes = peek_file(program, 4096);
        const auto* start = reinterpret_cast<const IMAGE_DOS_HEADER*>(bytes.data());
        return reinterpret_cast<const IMAGE_NT_HEADERS64*>(&bytes.at(start->e_lfanew))
            ->OptionalHeader.Subsystem;
    };
    EXPECT_EQ(subsystem(SHATTERBOX_PROGRAM), IMAGE_SUBSYSTEM_WINDOWS_CUI);
    EXPECT_EQ(subsystem(window_program()), IMAGE_SUBSYSTEM_WINDOWS_GUI);
    const std::unique_ptr<HINSTANCE__, decltype(&FreeLibrary)> program(
        LoadLibraryExW(window_program().c_str(), nullptr, LOAD_LIBRARY_AS_DATAFILE), FreeLibrary);
    for (const char* type : {"#14", "#16", "#24"}) {  // The icon, the version and the manifest.
        EXPECT_NE(FindResourceA(program.get(), "#1", type), nullptr) << type;
    }
}

TEST_F(Windows, BothProgramsTakeNamesInAnyScriptAndWildcardsAndGiveTheirStatus) {
    files.write("東京/Łódź.png", ring_image(64));
    files.write("東京/Ж 😀.png", ring_image(64));
    for (const std::string& program : Arguments{SHATTERBOX_PROGRAM, window_program().string()}) {
        const std::string out = files.path("осколки").string();
        const std::vector<Finished> runs{
            TestProcess(files, {program, "split", "東京\\*.png", "--out", out, "--force"}).wait(),
            TestProcess(files, {program, "split", "нет.png", "--out", "a"}).wait(),
            TestProcess(files, {program, "--nonsense"}).wait()};
        EXPECT_THAT(runs, ElementsAre(testing::Field(&Finished::status, 0),
                                      testing::Field(&Finished::status, 1),
                                      testing::Field(&Finished::status, 2)))
            << runs[0].err;
        EXPECT_TRUE(files.has("осколки/Łódź/shards.json") && files.has("осколки/Ж 😀/shards.json"));
        EXPECT_THAT(runs[1].err, HasSubstr("нет.png: cannot open the file: No such file"));
    }
}

TEST(WindowsPaths, AreWrittenFromTheSceneOrWholeOnAnotherDriveOrAServer) {
    EXPECT_EQ(path_to_write(R"(C:\Users\Me\Scenes)", R"(c:\users\me\Art\a.png)"), "../Art/a.png");
    EXPECT_EQ(path_to_write(R"(C:\)", R"(C:\a.png)"), "a.png");
    EXPECT_EQ(path_to_write(R"(C:\Scenes)", R"(D:\Art\a.png)"), "D:/Art/a.png");
    EXPECT_EQ(path_to_write(R"(C:\Scenes)", R"(\\nas\art\a.png)"), "//nas/art/a.png");
    EXPECT_EQ(path_to_write(R"(\\nas\art\scenes)", R"(\\nas\art\a.png)"), "../a.png");
    EXPECT_EQ(path_to_write(R"(\\nas\scenes)", R"(\\nas\art\a.png)"), "//nas/art/a.png");
    EXPECT_EQ(full_path("//nas/art/a.png", R"(C:\Scenes)").string(), "//nas/art/a.png");
    EXPECT_THAT(
        read_handed_text("\"C:\\a b.png\"\r\nfile:///D:/%C5%81.png\r\nfile://nas/art/a.png").files,
        ElementsAre(R"(C:\a b.png)", R"(D:\Ł.png)", R"(\\nas\art\a.png)"));
}

TEST_F(Windows, AFileThatAnotherProgramHoldsIsLeftWhole) {
    files.write("scene.json", "old");
    Handle held = owned(CreateFileW(files.path("scene.json").c_str(), GENERIC_READ, FILE_SHARE_READ,
                                    nullptr, OPEN_EXISTING, 0, nullptr));
    EXPECT_THROW(write_file(files.path("scene.json"), "new"), Error);
    EXPECT_EQ(files.read("scene.json"), "old");
    held.reset();
    write_file(files.path("scene.json"), "new", Flush::ToDisk);
    EXPECT_EQ(files.read("scene.json"), "new");
}

TEST_F(Windows, FindsFfmpegBesideItOrSaysHowToGetIt) {
    fs::copy(window_program(), files.path("shatterbox.exe"));
    const Arguments record{"env",
                           "PATH=C:\\nowhere",
                           files.path("shatterbox.exe").string(),
                           "record",
                           "ring.png",
                           "--out",
                           "a.mp4",
                           "--size",
                           "64x36",
                           "--seconds",
                           "0.2"};
    EXPECT_THAT(TestProcess(files, record).wait().err, HasSubstr("winget install ffmpeg"));
    fs::copy(find_program("ffmpeg").value_or(""), files.path("ffmpeg.exe"));
    EXPECT_EQ(TestProcess(files, record).wait().status, 0);
    EXPECT_THAT(files.read("a.mp4"), HasSubstr("ftyp"));
}

TEST(WindowsClipboard, GivesABitmapOrCopiedFiles) {
    const auto copy = [](UINT format, const std::string& bytes) {
        ASSERT_NE(OpenClipboard(GetDesktopWindow()), 0);
        EmptyClipboard();
        HGLOBAL memory = GlobalAlloc(GMEM_MOVEABLE, bytes.size());
        bytes.copy(static_cast<char*>(GlobalLock(memory)), bytes.size());
        GlobalUnlock(memory);
        SetClipboardData(format, memory);
        CloseClipboard();
    };
    copy(CF_DIB, little_bytes(4, {40, 1, 1, 1 | 32 << 16, BI_BITFIELDS, 4, 0, 0, 0, 0, 0xff0000,
                                  0xff00, 0xff, 0x102030}));
    EXPECT_EQ(decode_picture(read_clipboard().picture, "it").image,
              Image({1, 1}, {16, 32, 48, 255}));
    copy(CF_HDROP,
         little_bytes(4, {20, 0, 0, 0, 1}) + little_bytes(2, {'C', ':', '\\', 0x416, 0, 0}));
    EXPECT_EQ(read_clipboard().files, "C:\\Ж\n");
}

}  // namespace
}  // namespace shatterbox
