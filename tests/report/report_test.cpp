#include <set>

#include <gmock/gmock.h>

#include "files/event_json.h"
#include "model/stand_list.h"
#include "report/exports/html_report.h"
#include "tests/store/skirmish.h"
#include "tests/support/files.h"
#include "wire/drawing_json.h"
#include "wire/game_publisher.h"

namespace vedette {
namespace {

using test::Sitting;
using test::skirmish;
using testing::HasSubstr;
using testing::Not;

class Played : public testing::Test {
 protected:
  Story story() const { return tell_story(load_recording(path)); }

  test::ScratchFolder folder;
  std::filesystem::path path = folder / "game.vedette";
};

TEST_F(Played, WhatWasUndoneIsLeftOutOfTheReport) {
  Sitting sitting(path);
  sitting.enter(R"({"command": "note", "text": "Rain fell."})");
  sitting.enter(R"({"command": "note", "text": "Snow fell."})");
  sitting.enter(R"({"command": "undo"})");
  sitting.enter(R"({"command": "next_turn"})");
  sitting.enter(R"({"command": "undo"})");
  EXPECT_THAT(report_html(story()),
              AllOf(HasSubstr("Rain fell."), Not(HasSubstr("Snow")), Not(HasSubstr("Turn 2"))));
}

TEST_F(Played, TheReportKeepsUsersTextAsTextAndNeedsNoOtherFile) {
  Sitting sitting(path, skirmish({"Redcoats", "<script>1</script> & {}"}));
  sitting.advance("red", 100);
  sitting.enter(R"({"command": "note", "text": "<img onerror=x>"})");
  const std::string html = report_html(story());
  EXPECT_THAT(html, HasSubstr("&lt;script&gt;1&lt;/script&gt; &amp; {}"));
  for (const char* markup : {"<script>1", "<img", "<link", "@import", " src="})
    EXPECT_THAT(html, Not(HasSubstr(markup)));

  std::set<std::string> ids;
  const auto quoted_from = [&](std::size_t start) {
    return html.substr(start, html.find('"', start) - start);
  };
  for (auto at = html.find(" id=\""); at != std::string::npos; at = html.find(" id=\"", at + 1)) {
    EXPECT_TRUE(ids.insert("#" + quoted_from(at + 5)).second) << "two maps share " << quoted_from(at + 5);
  }
  EXPECT_TRUE(ids.contains("#turn-1"));
  for (auto at = html.find("href=\""); at != std::string::npos; at = html.find("href=\"", at + 1)) {
    EXPECT_TRUE(ids.contains(quoted_from(at + 6))) << quoted_from(at + 6);
  }
}

TEST_F(Played, AGameWithNoMovesHasItsOpeningMapAndArmies) {
  const Sitting sitting(path);
  EXPECT_THAT(report_html(story()), AllOf(HasSubstr("<svg"), HasSubstr("Béarn"), HasSubstr("0 moves")));
}

TEST_F(Played, TheOverlayIsToldOfTheLastUnitMovedAndItsTargets) {
  Sitting sitting(path);
  sitting.advance("white", 200);
  const Drawing drawing = MeasuredView(sitting.battle.view({})).drawing();
  EXPECT_EQ(drawing.focus, "white");
  const DrawnUnit& unit = *drawing.find_unit("white");
  EXPECT_EQ(unit.side, 1);
  EXPECT_LT(distance(unit.front.position_mm, {300, 280}), 1e-6);
  EXPECT_EQ(unit.half_arc_deg, 30);
  EXPECT_EQ(unit.bands.size(), 3U);
  EXPECT_EQ(unit.charge.size(), 3U);
  ASSERT_EQ(drawing.threats.size(), 4U) << "each can shoot at the other, and charge it";
  EXPECT_THAT(drawing.threats[0].label, HasSubstr("7.1\""));
}

TEST_F(Played, AHiddenUnitIsRecordedButNeverPublished) {
  Sitting sitting(path, skirmish({R"("id": "white",)", R"("id": "white", "hidden": true,)"}));
  sitting.enter(R"({"command": "note", "unit": "white", "text": "Béarn lies low."})");
  ViewWriter writer(sitting.battle.view({}));
  EXPECT_THAT(writer.text() + json_line(drawing_json(writer.measured().drawing())),
              AllOf(HasSubstr("Redcoats"), Not(HasSubstr("white")), Not(HasSubstr("\"marker\":2"))));
  EXPECT_EQ(writer.measured().drawing().markers.size(), 1U);
  const std::vector<Entry> entries = load_recording(path);
  ASSERT_THAT(entries.back().json, HasSubstr("Béarn"));
  EXPECT_FALSE(GamePublisher("tcp://127.0.0.1:*").announce(read_event(parse_entry(entries.back())), 0));
}

TEST_F(Played, AStateGoesOutOnEveryChangeAndAtLeastOnceASecond) {
  Sitting sitting(path);
  GamePublisher publisher("tcp://127.0.0.1:*");
  const auto publishes_at = [&](double now_s) { return publisher.publish(sitting.battle, {}, 0, now_s); };
  EXPECT_TRUE(publishes_at(0));
  EXPECT_FALSE(publishes_at(0.1));
  sitting.advance("red", 10);
  EXPECT_TRUE(publishes_at(0.1));
  publisher.show("Tea is ready.", 0.1);
  EXPECT_TRUE(publishes_at(0.1));
  EXPECT_EQ(publisher.drawing().notices.size(), 1U);
  EXPECT_TRUE(publishes_at(1.0));
  EXPECT_TRUE(publishes_at(60));
  EXPECT_EQ(publisher.drawing().notices.size(), 0U);
}

}  // namespace
}  // namespace vedette
