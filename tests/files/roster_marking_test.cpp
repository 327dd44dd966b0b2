#include <random>

#include <gmock/gmock.h>

#include "files/stand_file.h"
#include "tests/files/roster_support.h"

namespace vedette::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr int kNone = -1;
const auto some_id = testing::Ge(0);

std::vector<int> markers_of(const JsonNode& army, std::size_t unit = 0) {
  std::vector<int> ids;
  for (const JsonNode& stand : army.items_of("units")[unit].items_of("stands"))
    ids.push_back(is_unmarked(stand) ? kNone : stand.at("marker").integer(0, 1000));
  return ids;
}

TEST(RosterMarking, MarksTheEndsOrTheFirst) {
  const std::string list =
      "Unit,Formation,Stands,Tray,Loose\nLine,,5\nPair,,2\nTrays,,3,4\nScreen,,2,,yes\nHorse,mounted,3\n,"
      "afoot,3\n";
  const JsonNode ends = imported_json(list, {.marking = Marking::kEnds});
  EXPECT_THAT(markers_of(ends), ElementsAre(some_id, kNone, kNone, kNone, some_id));
  EXPECT_THAT(markers_of(ends, 4), ElementsAre(some_id, kNone, some_id, some_id, kNone, some_id));
  const JsonNode one = imported_json(list, {.marking = Marking::kOne});
  EXPECT_THAT(markers_of(one), ElementsAre(some_id, kNone, kNone, kNone, kNone));
  EXPECT_THAT(markers_of(one, 1), ElementsAre(some_id, kNone));
  EXPECT_THAT(markers_of(one, 2), testing::Each(some_id));
  EXPECT_THAT(markers_of(one, 3), testing::Each(some_id));
  EXPECT_EQ(import_roster(list, {.marking = Marking::kOne}, made_up_dictionary).to_print.size(), 9);
}

TEST(RosterMarking, EndsGoOnTabsAtTheSidesUnlessTheyHaveAPlace) {
  const auto offsets = [](const std::string& list, const std::string& earlier = "") {
    const JsonNode army = imported_json(list, {.earlier = earlier, .marking = Marking::kEnds});
    const auto stands = army.items_of("units")[0].items_of("stands");
    return std::vector{stands.front().at("marker_offset_mm").point(),
                       stands.back().at("marker_offset_mm").point()};
  };
  const std::string list = "Unit,Stands,Base\nA,3,60x40";
  EXPECT_THAT(offsets(list), ElementsAre(Vec2{-41.7, 0}, Vec2{41.7, 0}));
  EXPECT_THAT(offsets("Unit,Stands,Marker\nA,3,rear"), testing::Each(Vec2{0, -9.3}));
  EXPECT_THAT(offsets(list, imported_json(list).dump()), testing::Each(Vec2{0, -9.3}));
}

TEST(RosterMarking, AMarkerThatThereIsStaysWhateverTheMarking) {
  EXPECT_THAT(markers_of(imported_json("Unit,Marker\nA,4-6", {.marking = Marking::kOne})),
              ElementsAre(4, 5, 6));
  const JsonNode every = imported_json("Unit,Stands\nA,4");
  EXPECT_EQ(
      markers_of(imported_json("Unit,Stands\nA,4", {.earlier = every.dump(), .marking = Marking::kEnds})),
      markers_of(every));
}

TEST(RosterMarking, MarkersFollowStandsThatAreReorderedOrTakenOff) {
  const JsonNode first = imported_json("Unit,Stands,Base\nA,2,60x40\n,1,40x40");
  const std::vector<int> ids = markers_of(first);
  EXPECT_THAT(markers_of(imported_json("Unit,Stands,Base\nA,1,40x40\n,1,60x40", {.earlier = first.dump()})),
              ElementsAre(ids[2], ids[0]));
  const std::string glued = imported_json("Unit,Marker\nA,4 5 6\nB,7").dump();
  EXPECT_THAT(markers_of(imported_json("Unit,Marker\nA,6 4 5\nB,7", {.earlier = glued})),
              ElementsAre(6, 4, 5));
  const JsonNode moved = imported_json("Unit,Marker\nA,4 6\nB,7 5", {.earlier = glued});
  EXPECT_THAT(markers_of(moved), ElementsAre(4, 6));
  EXPECT_THAT(markers_of(moved, 1), ElementsAre(7, 5));
  const std::string renumbered = imported_json("Unit,Marker\nA,4 5 9").dump();
  EXPECT_THAT(markers_of(imported_json("Unit,Marker\nA,4 6", {.earlier = renumbered})),
              ElementsAre(4, some_id));
}

TEST(RosterMarking, UnitsOfOneNameKeepTheirOwn) {
  const JsonNode twins = imported_json("Unit,Stands\nMilitia,3\nMilitia,2");
  EXPECT_EQ(markers_of(imported_json("Unit,Stands\nMilitia,2", {.earlier = twins.dump()})),
            markers_of(twins, 1));
  const std::string as_one = imported_json("Unit,Stands\nMilitia,5").dump();
  const std::string list = "Unit,Stands\nMilitia,3\nMilitia,2";
  EXPECT_THAT(units_in(list, {.earlier = as_one}), ElementsAre("Militia: -/5"));
  EXPECT_THAT(
      import_roster(list, {.earlier = as_one, .choices = {.rows = {{"3", "unit"}}}}, made_up_dictionary)
          .to_print,
      IsEmpty());
}

TEST(RosterMarking, AUnitThatGrowsOrShrinksNeedsNoNewMarker) {
  std::mt19937 random(1);
  for (const Marking marking : {Marking::kEnds, Marking::kOne}) {
    JsonNode army = imported_json("Unit,Stands\nA,4", {.marking = marking});
    const std::vector<int> first = markers_of(army);
    for (int step = 0; step < 20; ++step) {
      const std::size_t count = 2 + random() % 8;
      army = imported_json(fmt::format("Unit,Stands\nA,{}", count),
                           {.earlier = army.dump(), .marking = marking});
      std::vector<int> expected(count, kNone);
      expected.front() = first.front();
      expected.back() = first.back();
      ASSERT_EQ(markers_of(army), expected);
    }
  }
}

}  // namespace
}  // namespace vedette::test
