// These need OpenCV's own dictionaries, which the tests of model/ do not link.

#include "files/marker_choice.h"

#include <gmock/gmock.h>

#include "tests/support/files.h"
#include "vision/opencv_aruco.h"

namespace vedette {
namespace {

int least_distance(const std::vector<int>& ids, const std::vector<int>& others, const std::string& name) {
  const Dictionary dictionary = load_dictionary(name);
  int least = 64;
  for (const int id : ids) {
    for (const int other : others) {
      if (id != other)
        least =
            std::min(least, code_distance(dictionary.codes[id], dictionary.codes[other], dictionary.side));
    }
  }
  return least;
}

TEST(MarkerChoice, ThePlainCodesAreFewAndIncludeThoseThatClutterImitates) {
  const Dictionary dictionary = load_dictionary("4X4_100");
  std::vector<int> plain;
  for (int id = 0; id < 100; ++id) {
    if (is_plain(dictionary.codes[id], 4)) plain.push_back(id);
  }
  EXPECT_THAT(plain, testing::ElementsAre(17, 34, 37, 54, 62));
  for (const int id : choose_markers(100, {}, "4X4_100", "", load_dictionary).ids)
    EXPECT_THAT(plain, testing::Not(testing::Contains(id)));
}

TEST(MarkerChoice, TurnsAndMirrorImagesCountAsTheSameCode) {
  constexpr Code kEll = 0b0000'0011'0001'0001;
  EXPECT_EQ(code_distance(kEll, turned_clockwise(kEll, 4), 4), 0);
  EXPECT_EQ(code_distance(kEll, 0b0000'1100'1000'1000, 4), 0);
  EXPECT_EQ(code_distance(kEll, 0b0001'1100'1000'1000, 4), 1);
}

TEST(MarkerChoice, KeepsCodesFarFromEachOtherAndFromThoseInUse) {
  const std::vector<int> table{92, 93, 94, 95, 96, 97, 98, 99};
  for (const auto& [count, distance] : {std::pair(12, 4), std::pair(25, 4), std::pair(60, 3)}) {
    const MarkerChoice choice = choose_markers(count, table, "4X4_100", "Red", load_dictionary);
    ASSERT_EQ(choice.ids.size(), count);
    EXPECT_EQ(choice.dictionary, "4X4_100");
    EXPECT_GE(least_distance(choice.ids, choice.ids, "4X4_100"), distance);
    EXPECT_GE(least_distance(choice.ids, table, "4X4_100"), distance);
  }
}

TEST(MarkerChoice, MovesToALargerDictionaryThatHoldsTheOldMarkers) {
  const MarkerChoice choice = choose_markers(120, {}, "4X4_100", "Red", load_dictionary);
  EXPECT_EQ(choice.dictionary, "4X4_250");
  EXPECT_GE(least_distance(choice.ids, choice.ids, choice.dictionary), 3);
  const Dictionary small = load_dictionary("4X4_100");
  EXPECT_TRUE(std::equal(small.codes.begin(), small.codes.end(), load_dictionary("4X4_250").codes.begin()));
  EXPECT_THAT(test::input_error_of([] { choose_markers(40, {}, "APRILTAG_16h5", "", load_dictionary); }),
              testing::HasSubstr("40 new markers"));
}

}  // namespace
}  // namespace vedette
