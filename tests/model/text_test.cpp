#include "model/text.h"

#include <gmock/gmock.h>

#include "model/words.h"

namespace vedette {
namespace {

TEST(Text, HasSmallLettersInTheAlphabetsOfEurope) {
  EXPECT_EQ(lower_case("BÉARN Ærø ŁÓDŹ Ÿ ΣΠΆΡΤΗ ГВАРДІЯ Ёж 2×3 足軽"),
            "béarn ærø łódź ÿ σπάρτη гвардія ёж 2×3 足軽");
  EXPECT_TRUE(same_word(" Русские", "РУССКИЕ\t"));
  EXPECT_TRUE(same_word("ΛΌΧΟΣ", "λόχος"));
  EXPECT_TRUE(same_word("GROẞ", "groß")) << "The capital is a byte longer.";
  EXPECT_EQ(lower_case("A\xFF\xC3"), "a\xFF\xC3");
  EXPECT_FALSE(same_word("line", "lines"));
  EXPECT_FALSE(same_word("Béarn", "Bèarn"));
  EXPECT_FALSE(same_word("a[", "a{"));
}

TEST(Words, PastedWithNoBreakSpacesAreTheSameAsTyped) {
  EXPECT_EQ(plain_word("\u00A0Light\u00A0Horse\u00A0"), "light horse");
  EXPECT_TRUE(same_word("light horse", "Light\u00A0Horse\u00A0"));
  EXPECT_FALSE(same_word("lighthorse", "light\u00A0horse"));
}

TEST(Text, ThatIsNotQuiteUtf8IsWindows1252) {
  EXPECT_EQ(to_clean_utf8("\xC0\xA9"), "À©") << "too long a form";
  EXPECT_EQ(to_clean_utf8("\xED\xA9\xAE"), "í©®") << "a surrogate";
  EXPECT_EQ(to_clean_utf8("\xFC\x80\x80\x80"), "ü€€€") << "past the last letter";
}

TEST(Text, IsReadHoweverShortOrSparingOfAccents) {
  using namespace std::string_view_literals;
  for (const std::string_view bytes :
       {"é"sv, "\xEF\xBB\xBFé"sv, "\xE9"sv, "\xEF\xBB\xBF\xE9"sv, "\xE9\0"sv, "\0\xE9"sv, "\xFF\xFE\xE9\0"sv,
        "\xFE\xFF\0\xE9"sv, "\xFF\xFE\xE9\0\n"sv})
    EXPECT_EQ(to_clean_utf8(bytes), "é") << testing::PrintToString(bytes);
  const std::string french = "Le régiment de la reine et les gardes de la ville sont en ligne";
  EXPECT_EQ(to_clean_utf8(french), french);
  EXPECT_EQ(to_clean_utf8("King\x92s\x1A"), "King’s ");
  EXPECT_EQ(to_clean_utf8({}), "");
}

TEST(Text, LosesRepeatedMarksAndPadding) {
  using namespace std::string_view_literals;
  EXPECT_EQ(to_clean_utf8("\xEF\xBB\xBF\xEF\xBB\xBF{}\r\n\x1A\0"sv), "{}\n  ");
}

TEST(Words, AreCountedAndCutBetweenLetters) {
  EXPECT_EQ(letter_count("Béarn 足軽"), 8);
  EXPECT_EQ(first_letters("足軽足軽", 3), "足軽足");
  EXPECT_EQ(shortened(std::string(100, 'a')), std::string(80, 'a') + "...");
  EXPECT_EQ(with_replaced("a''b'''", "''", "\""), "a\"b\"'");
}

}  // namespace
}  // namespace vedette
