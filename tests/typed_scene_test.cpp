#include <nlohmann/json.hpp>
#include "formats/json.hpp"
#include "formats/scene_file.hpp"
#include "formats/text.hpp"
#include "platform/error.hpp"
#include "platform/names.hpp"
#include "platform/output.hpp"
#include "platform/utf8.hpp"
#include "play/layout.hpp"
#include "play/session.hpp"
#include "support/program_test.hpp"

namespace shatterbox {
namespace {

using testing::HasSubstr;

#ifdef _WIN32
constexpr std::string_view kDevice = "NUL";
#else
constexpr std::string_view kDevice = "/dev/null";
#endif

constexpr std::string_view kClean = R"({"settings": {"pattern": "web", "segment": "auto"},
"objects": [{"image": "art/table/vase.png", "material": "glass"}, {"image": "builtin:gem", "x": 2}],
"actions": [{"do": "shatter", "x": 9.5, "y": 4.5}, {"do": "crumble", "object": "gem"}]})";

std::string replaced(std::string_view original, const std::string& from, const std::string& to) {
    std::string text(original);
    EXPECT_THAT(text, HasSubstr(from));
    for (std::size_t at = text.find(from); at != std::string::npos;
         at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

template <class Text>
std::string as_bytes(const Text& text, bool big_endian) {
    std::string bytes;
    for (const auto unit : text) {
        for (std::size_t i = 0; i < sizeof(unit); ++i) {
            bytes += static_cast<char>(unit >> (8 * (big_endian ? sizeof(unit) - 1 - i : i)));
        }
    }
    return bytes;
}

std::string repeated(const std::string& entry, std::size_t count) {
    std::string list = entry;
    for (std::size_t i = 1; i < count; ++i) {
        list += "," + entry;
    }
    return list;
}

using TypedScene = ProgramTest;

TEST_F(TypedScene, EveryWayOfSavingItGivesTheCleanResult) {
    files.write("art/table/vase.png", ring_image(64));
    const auto hash_of = [&](const std::string& name, std::string_view text) {
        files.write(name, text);
        return nlohmann::json::parse(succeed({"run", name, "--ticks", "5"}).out)["hash"];
    };
    const std::u16string wide(kClean.begin(), kClean.end());
    const std::vector<std::string> variants{
        "\xef\xbb\xbf" + std::string(kClean),
        as_bytes(u"\ufeff" + wide, false),
        as_bytes(u"\ufeff" + wide, true),
        as_bytes(U"\ufeff" + std::u32string(kClean.begin(), kClean.end()), false),
        as_bytes(U"\ufeff" + std::u32string(kClean.begin(), kClean.end()), true),
        replaced(kClean, "\n", "\r\n"),
        "/* a \"quote */\n" + replaced(kClean, "\n", " // it's \"C:\\x\r"),
        replaced(replaced(replaced(kClean, "glass", "Glass"), "web", "WEB"), "auto", " Auto "),
        replaced(replaced(kClean, "shatter", "Shatter"), "builtin:gem", "Builtin:GEM"),
        replaced(replaced(kClean, "\"gem\"", "\"Gem\""), "material", "Material"),
        replaced(kClean, "/", "\\\\"),
        replaced(kClean, "/", "\\"),
        replaced(kClean, "art/table/vase.png", R"(.\\Art\\Table\\VASE.PNG)")};
    const auto clean = hash_of("clean.json", kClean);
    for (const std::string& variant : variants) {
        EXPECT_EQ(hash_of("scene.txt", variant), clean) << variant;
    }
}

TEST(TypedText, KeepsEveryScriptAndEveryByteOfAName) {
    EXPECT_EQ(to_utf8(as_bytes(std::u16string(u"\ufeff{é壺🏺"), true)), "{é壺🏺");
    EXPECT_EQ(
        to_utf8(as_bytes(std::u16string(u"\ufeff" + std::u16string(5000, u'壺')), false)).size(),
        15000U);
    EXPECT_EQ(code_points("é\xe9🏺"), U"é\ufffd🏺");
    EXPECT_EQ(hide_stray_bytes("caf\xe9"), "caf\uf7e9");  // Stored scenes have this spelling.
    EXPECT_EQ(folded(" CAF\xe9 E\u0301Ж "), "caf\xe9 éж");
    EXPECT_EQ(hide_stray_bytes("é壺🏺"), "é壺🏺");
    for (const std::string name : {"caf\xe9", "\xff\xfe", "\xc0\x80", "\xed\xa0\x80", "\xf0\x9f"}) {
        EXPECT_NO_THROW(std::ignore = nlohmann::json(hide_stray_bytes(name)).dump());
        EXPECT_EQ(restore_stray_bytes(hide_stray_bytes(name)), name);
    }
}

TEST(TypedNames, AreFoundWhateverTheirCaseAndHoweverTheirAccentsAreStored) {
    for (const auto& [on_disk, typed] :
         std::vector<std::pair<std::string, std::string>>{{"cafe\u0301", "caf\u00e9"},
                                                          {"caf\u00e9", "cafe\u0301"},
                                                          {"E\u0301TE\u0301", "\u00e9t\u00e9"},
                                                          {"\u1112\u1161\u11ab", "\ud55c"},
                                                          {"ваза", "ВАЗА"}}) {
        SCOPED_TRACE(typed);
        const Workspace files;
        files.write(replaced("@/@.png", "@", on_disk), ring_image(16));
        files.write(on_disk + ".png", ring_image(24));
        files.write("scene.json", replaced(R"({"shot": {"background": "@/@.png"},
            "objects": [{"image": "@/@.png", "crack_map": "@/@.png"},
                        {"image": "/Users/nobody/@.png", "name": "gathered"}],
            "joints": [{"kind": "hinge", "a": "@", "x": 8, "y": 4}],
            "actions": [{"do": "delete", "object": "@"}]})",
                                           "@", typed));
        const Scene scene = load_scene(files.path("scene.json").string());
        const SceneObject& first = scene.objects.at(0);
        EXPECT_EQ(first.sprite->image(), ring_image(16));
        EXPECT_EQ(first.crack_map, first.sprite);
        EXPECT_EQ(scene.shot.background->picture, first.sprite);
        EXPECT_EQ(scene.objects.at(1).sprite->image(), ring_image(24));
        EXPECT_EQ(scene.joints.at(0).objects[0], first.name);
        EXPECT_EQ(object_named_by(scene.actions.at(0).action), first.name);
    }
}

TEST(TypedNames, MatchExactlyFirstAndNeverLoseAnAccent) {
    const std::vector<std::string_view> names{"\u00e9", "e\u0301", "\u00e0"};
    EXPECT_EQ(match_name("e\u0301", names), 1U);
    EXPECT_EQ(match_name("\u00c9", names), std::nullopt);
    EXPECT_EQ(match_name("a", names), std::nullopt);
}

#ifndef _WIN32  // Its names are all Unicode.
TEST_F(TypedScene, APictureWhoseNameIsNotUtf8SurvivesSaving) {
    files.write("caf\xe9.png", ring_image(32));
    Session session(open_files({files.path("caf\xe9.png")}), {});
    session.act(CrumbleAction{.object = "caf\xe9"});
    save_scene(session.as_replay(), files.path("saved.json"));
    EXPECT_EQ(succeed({"run", "saved.json"}).err, "");
}
#endif

TEST(TypedText, SuggestsAndRefusesWhatIsAmbiguousOrPastALimit) {
    const std::string one = R"({"image": "builtin:knight"})";
    for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
             {R"({"objcts": []})", "objcts is not a known key; did you mean \"objects\"?"},
             {R"({"objects": [{"imgae": "a.png"}]})",
              "objects[0].imgae is not a known key; did you mean \"image\"?"},
             {R"({"objects": [], "settings": {"min-area": 3}})", "did you mean \"min_area\"?"},
             {R"({"objects": [], "settings": {"material": "glas"}})", "did you mean \"glass\"?"},
             {R"({"objects": [], "zebra": 1})", "the keys here are version"},
             {R"({"objects": [{}, {"x": 1, "X": 2}]})", "objects[1].x is given twice"},
             {R"({"objects": [],})", "Remove the comma"},
             {R"({'objects': []})", "double quotes"},
             {"{\"hint\": \"caf\xe9\"}", "as UTF-8"},
             {as_bytes(std::u16string(u"{}"), false), "no byte-order mark"},
             {as_bytes(std::u16string(u"{}"), true), "no byte-order mark"},
             {as_bytes(std::u32string(U"{}"), true), "no byte-order mark"},
             {R"({"objects": [)", "ends too soon"},
             {"{\n\"ticks\": 1e999}", "line 2"},
             {" \n", "the file is empty"},
             {R"({"objects": [{"image": ")" + std::string(kDevice) + R"("}]})", "not a file"},
             {R"({"objects": [], "actions": [{"do": "shatter", "x": 1, "y": 1, "depth": 17}]})",
              "from 1 to 16"},
             {R"({"objects": [)" + repeated(one, kMaxObjects + 1) + "]}", "the limit is 20000"},
             {R"({"objects": [], "actions": [)" +
                  repeated(R"({"do": "throw", "x": 1, "y": 1})", kMaxObjects + 1) + "]}",
              "limit of 20000 objects"},
             {R"({"actions": [)" + repeated("0", kMaxListLength + 1) + "]}",
              "actions has more than the limit of 2000000"}}) {
        EXPECT_THAT([&] { parse_scene(text, "my.json"); },
                    testing::ThrowsMessage<Error>(
                        testing::AllOf(HasSubstr("my.json: "), HasSubstr(message))));
    }
}

TEST(TypedText, ObjectsThatAllLackAPlacePushApart) {
    Simulation simulation(
        parse_scene(
            R"({"objects": [)" + repeated(R"({"image": "builtin:vase", "height": 2})", 12) + "]}",
            "my.json"),
        {});
    run_ticks(simulation, 300);
    for (const Piece& a : simulation.stage().pieces()) {
        for (const Piece& b : simulation.stage().pieces()) {
            ASSERT_TRUE(&a == &b || glm::distance(a.motion.position, b.motion.position) > 0.8);
        }
    }
}

TEST_F(TypedScene, AFilePastTheLimitIsRefusedUnread) {
    files.write("huge.json", "{");
    std::filesystem::resize_file(files.path("huge.json"), kMaxSceneBytes + 1);
    expect_refusal({"run", "huge.json"}, 1, "limit of 256 MiB");
}

TEST_F(TypedScene, TooManyPixelsAreRefusedFromTheHeaders) {
    std::string objects;
    for (const std::string name : {"a", "b", "c", "d", "e"}) {
        files.write(name + ".pgm",
                    "P5 12000 12000 255\n");  // With no pixels, so none can be decoded.
        objects += R"({"image": ")" + name + R"(.pgm"},)";
    }
    files.write("big.json", R"({"objects": [)" + objects + "{}]}");
    expect_refusal(
        {"run", "big.json"}, 1,
        "objects[4].image cannot be used: with it, the scene's pictures pass the limit of 600");
}

#ifndef _WIN32
TEST_F(TypedScene, WritingKeepsALinkAndThePermissions) {
    namespace fs = std::filesystem;
    files.write("real/scene.json", "old");
    fs::permissions(files.path("real/scene.json"), fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink("real/scene.json", files.path("link.json"));
    write_file(files.path("link.json"), "new", Flush::ToDisk);
    EXPECT_TRUE(fs::is_symlink(files.path("link.json")));
    EXPECT_EQ(files.read("real/scene.json"), "new");
    EXPECT_EQ(fs::status(files.path("link.json")).permissions(),
              fs::perms::owner_read | fs::perms::owner_write);
}
#endif

}  // namespace
}  // namespace shatterbox
