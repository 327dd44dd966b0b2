#include "report/story/unit_shape.h"

#include <gmock/gmock.h>

namespace vedette {
namespace {

TEST(UnitShape, TheArrowOfAUnitWithOneMarkerRunsFromItsCentre) {
  const std::vector<Vec2> of_the_marker_mm{{100, 100}, {120, 200}, {100, 300}};
  UnitShape from{.stands = {{}, {}}, .centre_mm = {130, 100}};
  UnitShape to{.stands = {{}, {}}, .centre_mm = {100, 330}};
  EXPECT_EQ(path_between(from, to, of_the_marker_mm), of_the_marker_mm) << "every stand is marked";
  from.stands[1].is_drawn_up = to.stands[1].is_drawn_up = true;
  EXPECT_THAT(path_between(from, to, of_the_marker_mm),
              testing::ElementsAre(Vec2{130, 100}, Vec2{135, 215}, Vec2{100, 330}));
}

}  // namespace
}  // namespace vedette
