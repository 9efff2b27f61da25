#include <fmt/core.h>

#include <set>

#include "formats/line_list.hpp"
#include "platform/error.hpp"
#include "platform/names.hpp"
#include "platform/safe_names.hpp"
#include "support/clips.hpp"
#include "support/program_test.hpp"

namespace shatterbox {
namespace {

using namespace std::string_literals;

class NameCards : public ProgramTest {
public:
    [[nodiscard]] std::vector<std::string> words_in(const std::string& bytes) const {
        files.write("list.txt", bytes);
        std::vector<std::string> words;
        for (const ListedLine& line : read_lines(files.path("list.txt"))) {
            words.push_back(line.words);
        }
        return words;
    }
};

TEST_F(NameCards, ComeFromATextFileAsPeopleSaveIt) {
    for (const std::string& bytes :
         {"Zo\xc3\xab\nAl"s, "\xef\xbb\xbfZo\xc3\xab\r\n\r\nAl\r\n"s,
          " Zo\xc3\xab\xc2\xa0\rAl\t\r\x1a"s, "\xff\xfeZ\0o\0\xeb\0\r\0\n\0A\0l\0"s,
          "\xfe\xff\0Z\0o\0\xeb\0\n\0A\0l"s}) {
        EXPECT_THAT(words_in(bytes), testing::ElementsAre("Zoë", "Al"));
    }
    for (const auto& [bytes, cause] :
         {std::pair("{\\rtf1 Al}"s, "not plain text"), std::pair("A\0l\0"s, "not plain text"),
          std::pair("\r\n \n"s, "no line")}) {
        EXPECT_THAT([&] { return words_in(bytes); },
                    testing::ThrowsMessage<Error>(testing::HasSubstr(cause)));
    }
}

TEST(SafeNames, StayInTheirFolderAndDifferOnAnyDisk) {
    for (const auto& [words, name] :
         {std::pair("Ann Lee", "Ann Lee"), std::pair("../../x", "_.._x"), std::pair("..", "_"),
          std::pair("AC/DC: \"Live\"?", "AC_DC_ _Live__"), std::pair("con", "_con"),
          std::pair("LPT1.x", "_LPT1.x"), std::pair("-rf Jr.", "rf Jr"),
          std::pair("a\u202eb\xff", "ab")}) {
        EXPECT_EQ(safe_file_name(words), name);
    }
    EXPECT_LE(safe_file_name(std::string(400, 'a')).size(), 120U);
    DistinctNames names;
    std::set<std::string> on_disk;
    for (const char* words : {"Zo\u00eb", "zoe\u0308", "Zo\u00eb-2", "a/b", "a:b", "Zo\u00eb"}) {
        EXPECT_TRUE(on_disk.insert(folded(names.claim(safe_file_name(words)))).second) << words;
    }
}

TEST_F(NameCards, HaveOneLetterHeightAndOneFailureDoesNotStopTheRest) {
    std::string list = "Jos\xe9\r\nH\U0010fffd\r\nH/gjy\r\nHenrietta Higgins-Hall\r\n";
    std::vector<std::string> cards{"H_gjy", "Henrietta Higgins-Hall"};
    while (cards.size() < 30) {
        list += "Hi\r\n";
        cards.push_back(cards.size() == 2 ? "Hi" : fmt::format("Hi-{}", cards.size() - 1));
    }
    files.write("names.txt", list);
    const Finished finished =
        files.shatterbox({"record", "text:{}", "--each", "names.txt", "--preset", "builtin:sting",
                          "--size", "480x120", "--seconds", "0.01", "--out", "cards/{}.png"});
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err,
                testing::AllOf(testing::HasSubstr("names.txt: line 1: it is not UTF-8"),
                               testing::ContainsRegex("line 2: .*U\\+10FFFD"),
                               testing::HasSubstr("2 of 32 clips could not be made")));
    std::set<std::pair<int, int>> rows_of_first_letters;
    for (const std::string& card : cards) {
        const Image frame = files.read_image("cards/" + card + ".png");
        const PixelBox all = box_of_opaque(frame);
        EXPECT_GT(all.min.x, 10) << card;
        const PixelBox stem = box_of_opaque(frame.part({all.min.x + 2, 0}, {1, 120}));
        rows_of_first_letters.emplace(stem.min.y, stem.max.y);
    }
    ASSERT_EQ(rows_of_first_letters.size(), 1U);
    EXPECT_GT(rows_of_first_letters.begin()->second - rows_of_first_letters.begin()->first, 15);
}

TEST_F(NameCards, KeepTheHeightThatIsAskedForAndSayIfALineDoesNotFit) {
    files.write("names.txt", "H\n#ff0000:{} HHHHHHHHHHHHH\n");
    const Finished finished =
        succeed({"record", "text:{}", "--each", "names.txt", "--text-height", "0.25", "--size",
                 "320x160", "--background", "transparent", "--seconds", "0.01", "--out", "{}.png"});
    EXPECT_EQ(box_of_opaque(files.read_image("H.png")).size().y, 40);
    EXPECT_THAT(finished.err,
                testing::HasSubstr("#ff0000_{} HHHHHHHHHHHHH.png: a text does not fit"));
    expect_refusal({"record", "text:{}", "--each", "names.txt", "--out", "a.gif"}, 2,
                   "OUT needs {}");
    expect_refusal({"record", "text:Hi", "--each", "names.txt", "--out", "{}.gif"}, 2,
                   "a text with {}");
}

}  // namespace
}  // namespace shatterbox
