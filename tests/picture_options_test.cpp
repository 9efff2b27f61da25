#include "platform/child_process.hpp"
#include "play/selection.hpp"
#include "play/split_line.hpp"
#include "support/documents.hpp"
#include "support/picture_checks.hpp"
#include "support/program_test.hpp"

namespace shatterbox {
namespace {

using nlohmann::json;
using testing::HasSubstr;

TEST(Frames, OfAGifBuildOnOneAnotherAsEachIsDisposedOf) {
    const auto frame = [](int disposal, int x, const std::string& index) {
        return octets({'!', 0xf9, 4, disposal << 2, 0, 0, 0, 0}) + gif_frame({x, 0}, {1, 1}, index);
    };
    const std::string gif =
        gif_file({4, 1}, frame(1, 0, "0") + frame(2, 1, "1") + frame(3, 2, "2") + frame(1, 3, "3"));
    const std::array shown{"R...", "RG..", "R.B.", "R..W"};
    for (int number = 1; number <= 4; ++number) {
        const Picture picture = decode_picture(gif, "a.gif", number);
        EXPECT_EQ(picture.image, drawn({shown.at(number - 1)})) << number;
        EXPECT_EQ(picture.frames, 4);
    }
}

using PictureFlags = ProgramTest;

TEST_F(PictureFlags, TakeAFrameOfEachKindOfAnimationOrTheFirstThatShows) {
    const std::array frames{drawn({"..", ".."}), drawn({"R.", ".."}), drawn({"RG", "B."})};
    std::string chunks = riff_chunk("ANIM", little(2, {0, 0, 0}));
    for (std::size_t i = 0; i < frames.size(); ++i) {
        files.write("in" + std::to_string(i) + ".png", frames.at(i));
        chunks += riff_chunk("ANMF",
                             little(3, {0, 0, 1, 1, 100}) + octets({2}) + webp_frame(frames.at(i)));
    }
    files.write("a.webp", webp_file({2, 2}, 0x12, chunks));
    ASSERT_EQ(TestProcess(files, {"ffmpeg", "-nostdin", "-i", "in%d.png", "a.apng"}).wait().status,
              0);
    for (const std::string name : {"a.webp", "a.apng"}) {
        EXPECT_EQ(image_in(files.read(name), name), frames[1]) << name;
        EXPECT_EQ(image_in(files.read(name), name, 3), frames[2]) << name;
        expect_refusal({"split", name, "--frame", "4", "--out", "out"}, 1, "no frame 4, only 3");
        expect_refusal({"split", name, "--frame", "1", "--out", "out"}, 1, "transparent");
    }
}

TEST_F(PictureFlags, GiveEachCommandOneCellWithoutItsKey) {
    files.write("sheet.gif", two_frame_sheet());
    const auto with_flags = [](Arguments command) {
        command.insert(command.end(), {"sheet.gif", "--crop", "2,0,2,2", "--frame", "2",
                                       "--color-key", "#FFFFFF"});
        return command;
    };
    succeed(with_flags({"split", "--out", "out"}));
    EXPECT_EQ(files.read_json("out/shards.json")["width"], 2);
    EXPECT_EQ(json::parse(succeed(with_flags({"run", "--ticks", "0"})).out)["area"]["initial"], 3);
    succeed(with_flags({"record", "--out", "a.apng", "--size", "32x32", "--seconds", "0.1", "--fit",
                        "contain", "--no-effects"}));
    EXPECT_EQ(files.read_image("a.apng").row(24)[8], drawn({"B"}).row(0)[0]);
}

TEST_F(PictureFlags, ClearAColourInHolesTooAndNoOther) {
    Image keyed = drawn({"GGGGG", "GRRRG", "GRGRG", "GRRRG"});
    keyed.row(0)[0].g = 254;
    files.write("keyed.png", keyed);
    Image left = drawn({".....", ".RRR.", ".R.R.", ".RRR."});
    left.row(0)[0] = keyed.row(0)[0];
    EXPECT_EQ(load_sprite(files.path("keyed.png").string(), {.colour_key = Rgba{0, 255, 0, 255}})
                  ->image(),
              left);
    EXPECT_THAT(succeed({"run", "keyed.png", "--ticks", "0", "--color-key", "#ff00ff"}).err,
                HasSubstr("no pixel has the colour key's colour, #ff00ff"));
}

TEST_F(PictureFlags, AreRefusedWithTheCause) {
    for (const char* crop : {"1,2,3", "0,0,0,4", "-1,0,4,4", "0.5,0,4,4", "a"}) {
        expect_refusal({"run", "ring.png", "--crop", crop}, 2, "--crop must be X,Y,W,H");
    }
    expect_refusal({"run", "ring.png", "--frame", "0"}, 2, "--frame must be a whole number");
    expect_refusal({"run", "ring.png", "--color-key", "#12"}, 2, "--color-key must be a colour");
    expect_refusal({"run", "ring.png", "--crop", "90,0,7,7"}, 1, "not within its 96x96 pixels");
    expect_refusal({"run", "ring.png", "--crop", "0,0,4,4"}, 1,
                   "no visible pixel is left in the crop");
    expect_refusal({"split", "ring.png", "--out", "out", "--crop", "0,40,9,9", "--at", "4,44"}, 2,
                   "outside the crop of ring.png");
    expect_refusal({"run", "ring.png", "--frame", "2"}, 1, "no frame 2");
    expect_refusal({"run", "builtin:showcase", "--frame", "1"}, 2,
                   "give an object the key \"frame\"");
    files.write("a.json", R"({"objects": [{"image": "ring.png", "crop": "1,2"}]})");
    expect_refusal({"run", "a.json"}, 1, "objects[0].crop must be X,Y,W,H");
}

TEST_F(PictureFlags, DoNotHideADrawingsWarningFromAnyCommand) {
    files.write("a.svg", "<svg width='9' height='9'><circle r='9'/><script/></svg>");
    files.write("a.json", R"({"objects": [{"image": "a.svg", "crop": "0,0,9,9"}]})");
    for (const Arguments& command :
         {Arguments{"split", "a.svg", "--out", "out", "--crop", "0,0,9,9"},
          {"run", "a.svg", "--ticks", "0"},
          {"run", "a.json", "--ticks", "0"},
          {"record", "a.svg", "--out", "a.apng", "--size", "32x32", "--seconds", "0.1"}}) {
        EXPECT_THAT(succeed(command).err,
                    HasSubstr("a.svg: these cannot be drawn as meant: <script>"));
    }
}

using PastedPictures = ProgramTest;

using TravellingScenes = ProgramTest;

TEST_F(TravellingScenes, FindThePicturesOfAnotherMachineBesideThem) {
    for (const std::string path : {"Q:/My art/ring.png", R"(Q:\\art\\ring.png)",
                                   "/home/her/ring.png", "../../../Pictures/ring.png"}) {
        const std::string scene = R"({"objects": [{"image": ")" + path + R"("}]})";
        files.write("a.json", scene);
        succeed({"run", "a.json", "--ticks", "0"});
        files.write("alone/a.json", scene);
        expect_refusal({"run", "alone/a.json"}, 1, "Put ring.png beside the scene");
    }
}

TEST_F(PastedPictures, AreFoundByASceneThatWasMoved) {
    std::filesystem::create_directories(files.path(".config/shatterbox/pasted"));
    std::filesystem::create_directories(files.path("moved"));
    files.write(".config/shatterbox/pasted/a.png", drawn({"RG", "B."}));
    files.write("moved/a.json", R"({"objects": [{"image": ".config/shatterbox/pasted/a.png"}]})");
    EXPECT_EQ(json::parse(succeed({"run", "moved/a.json", "--ticks", "0"}).out)["area"]["initial"],
              3);
    files.write("moved/b.json", R"({"objects": [{"image": "art/a.png"}]})");
    expect_refusal({"run", "moved/b.json"}, 1,
                   (std::filesystem::path("art") / "a.png: cannot open").string());
}

class PictureKeys : public DocumentTest {
public:
    PictureKeys() {
        files.write("sheet.gif", two_frame_sheet());
        std::filesystem::copy(SHATTERBOX_SAMPLES "/scene_v5.json", files.path("v5.json"));
    }

    static void expect_cells(const Document& document) {
        const auto& objects = document.stage().objects();
        ASSERT_EQ(objects.size(), 3U);
        EXPECT_EQ(objects[0].sprite().image(), drawn({".B", "BB"}));
        EXPECT_EQ(objects[1].sprite().image(), drawn({"RRGG", "RRGG"}));
        EXPECT_EQ(objects[2].sprite().image(), drawn({"R"}));
    }
};

TEST_F(PictureKeys, OpenInTheSampleOfVersion5AndAreSavedAgain) {
    Document& document = open("v5.json");
    wait(document, 2);
    expect_cells(document);
    window_on(document).save_replay(files.path("replay.json"));
    EXPECT_EQ(files.read_json("replay.json")["objects"][0]["crop"], "2,0,2,2");
    EXPECT_THAT(load_scene(files.path("replay.json").string()).warnings, testing::IsEmpty());
    expect_replay_of(document, "replay.json");
}

TEST_F(PictureKeys, AreNotAppliedAgainToTheCopyOfAVanishedPicture) {
    Document& document = open("v5.json");
    std::filesystem::remove(files.path("sheet.gif"));
    window_on(document).save(files.path("kept.json"));
    Document& kept = open("kept.json");
    wait(kept, 2);
    expect_cells(kept);
}

TEST_F(PictureKeys, AreInTheSplitCommandOfAStrike) {
    Document& document = open_text(
        R"({"objects": [{"image": "builtin:crate", "crop": "9,9,64,64", "frame": 1, "color_key": "#ffffff"}]})");
    document.move_sliders({{Setting::BurstSpin, 90}});
    strike(document);
    EXPECT_THAT(quote_for_shell(split_arguments(document.session())), HasSubstr("--burst-spin 90"));
    EXPECT_THAT(
        quote_for_shell(split_arguments(document.session())),
        HasSubstr("--crop 9,9,64,64 --frame 1 --color-key " + quote_for_shell({"#ffffff"})));
}

TEST_F(PictureKeys, AreChangedInOneStepThatUndoTakesBack) {
    Document& document = open("v5.json");
    replace_picture(document, "sheet", load_sprite(files.path("sheet.gif").string(), {.frame = 2}));
    EXPECT_EQ(document.scene().objects.back().sprite->image(), drawn({"BBWB", "BBBB"}));
    EXPECT_EQ(document.scene().objects.back().centre, Vec2(11, 4));
    document.act(UndoAction{});
    ASSERT_EQ(on_stage(document), (Names{"cell", "sheet"}));
    EXPECT_EQ(document.scene().objects.back().sprite->image(), drawn({"RRGG", "RRGG"}));
}

}  // namespace
}  // namespace shatterbox
