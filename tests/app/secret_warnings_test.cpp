#include <gmock/gmock.h>

#include "app/live/live_game.h"
#include "files/game_file.h"
#include "sim/demo_battle.h"
#include "tests/support/waiting.h"

namespace vedette {
namespace {

TEST(SecretWarnings, OneAboutAHiddenUnitIsToldNowhereAndSilencesNoOther) {
  Game listed = read_game(JsonNode::parse(DemoBattle::game_file(), "The demo"));
  listed.units.front().hidden = true;
  const int hidden = listed.units.front().stands.front().marker;
  const int open = listed.units.back().stands.front().marker;
  LiveGame game(Scenario::load(listed), {.publish = test::kAnyPort, .headless = true});

  testing::internal::CaptureStderr();
  game.take({.frame = Tracked{.problem = "It is dark.",
                              .warnings = {{"Hidden twice.", {hidden}},
                                           {"Apart by 9 mm.", {hidden}, "Apart"},
                                           {"Apart by 6 mm.", {open}, "Apart"},
                                           {"Apart by 7 mm.", {open}, "Apart"},
                                           {"Dim."}}}});
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "Warning: Apart by 6 mm.\nWarning: Dim.\n");
  game.serve();
  EXPECT_THAT(game.drawing().notices, testing::ElementsAre("Apart by 6 mm.", "Dim."));
}

}  // namespace
}  // namespace vedette
