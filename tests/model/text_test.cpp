#include "model/text.h"

#include <gmock/gmock.h>

#include "model/words.h"

namespace vedette {
namespace {

TEST(Text, HasSmallLettersInTheAlphabetsOfEurope) {
  EXPECT_EQ(lower_case("BÉARN Ærø ŁÓDŹ İŸ ΣΠΆΡΤΗ ГВАРДІЯ Ёж 2×3 足軽"),
            "béarn ærø łódź İÿ σπάρτη гвардія ёж 2×3 足軽");
  EXPECT_TRUE(same_word(" Русские", "РУССКИЕ\t"));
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
