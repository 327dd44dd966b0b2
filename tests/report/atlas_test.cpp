#include "report/atlas/atlas.h"

#include <gmock/gmock.h>

#include "model/words.h"
#include "report/atlas/map_names.h"
#include "report/atlas/strength_chart.h"
#include "report/atlas/text_lines.h"
#include "report/exports/fight_pictures.h"
#include "report/exports/page_slider.h"
#include "report/exports/replay.h"
#include "report/exports/report_files.h"
#include "tests/store/skirmish.h"
#include "tests/support/files.h"
#include "vision/opencv_modules.h"

namespace vedette {
namespace {

using test::Sitting;
using test::skirmish;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::vector<std::string> attributes_in(const std::string& svg, const std::string& name) {
  std::vector<std::string> values;
  const std::string start = " " + name + "=\"";
  for (auto at = svg.find(start); at != std::string::npos; at = svg.find(start, at + 1))
    values.push_back(svg.substr(at + start.size(), svg.find('"', at + start.size()) - at - start.size()));
  return values;
}

class Mapped : public testing::Test {
 protected:
  Story story(Audience audience = Audience::kUmpire) const {
    return tell_story(load_recording(path), audience);
  }

  static void go_back(Sitting& sitting, double distance_mm) {
    Move move = sitting.push("red", -distance_mm);
    move.distance_mm = distance_mm;
    sitting.report(move);
  }

  /// The Redcoats charge, lose, and go back by 150 mm.
  static void charge_and_fail(Sitting& sitting) {
    sitting.advance("red", 360);
    sitting.enter(R"({"command": "melee", "unit": "red", "target": "white", "hits": 0, "target_hits": 2})");
    sitting.enter(R"({"command": "roll", "name": "morale", "unit": "red", "outcome": "falls-back"})");
    go_back(sitting, 150);
  }

  static std::string slider_of(const Story& told) {
    const Account account = write_account(told);
    return slider_elements(told, account, Atlas(told, account));
  }

  static std::string map_of(const Story& told, int first_turn, int last_turn, SheetWidth width) {
    const Account account = write_account(told);
    return svg_of(Atlas(told, account).map(Chapter{.first_turn = first_turn, .last_turn = last_turn}, width));
  }

  /// A black table, with a white spot where the French stand.
  static void photograph(Story& told) {
    cv::Mat picture = cv::Mat::zeros(600, 900, CV_8UC3);
    cv::circle(picture, {300, 100}, 12, cv::Scalar::all(255), cv::FILLED);
    told.turns[1].photographs.push_back({.overhead = true, .jpeg = jpeg_of(picture)});
  }

  std::vector<NamedFile> files(const std::string& name, Telling telling) const {
    return report_files(story(), name, {.telling = telling}, [](int, int) {}).files;
  }

  test::ScratchFolder folder;
  std::filesystem::path path = folder / "game.vedette";
};

TEST_F(Mapped, AChargeGoesInBeforeItIsThrownBack) {
  Sitting sitting(path);
  charge_and_fail(sitting);
  const Story told = story();
  const std::vector<Wave> waves = waves_of(deeds_of(told, told.turns[1]));
  ASSERT_EQ(waves.size(), 2U);
  EXPECT_NEAR(waves[0].moves.at(0).place().centre_mm.y, 460, 1);
  EXPECT_EQ(waves[0].sequels.at(0).event->kind, "melee");
  EXPECT_EQ(waves[1].moves.at(0).tag, Tag::kThrownBack);
  for (const std::string& svg : {slider_of(told), map_of(told, 1, 1, SheetWidth::kNarrow)})
    EXPECT_THAT(svg, HasSubstr(">thrown back<"));
}

TEST_F(Mapped, AChargeThatWonIsNotThrownBackByWhatItDoesNext) {
  Sitting sitting(path);
  sitting.advance("red", 360);
  sitting.enter(R"({"command": "melee", "unit": "red", "target": "white", "hits": 2, "target_hits": 0})");
  go_back(sitting, 100);
  ASSERT_TRUE(scene_of(story(), 1, 1).marches.back().is_retreat);
  EXPECT_THAT(slider_of(story()), Not(HasSubstr("thrown back")));
}

TEST_F(Mapped, TheSliderShowsARoutARallyAndAnExitAndEndsOnTheResult) {
  Sitting sitting(path,
                  skirmish({R"("units")", R"("zones": [{"name": "the road", "kind": "exit", "side": "British",
    "outline_mm": [[200, 200], [400, 200], [400, 300], [200, 300]]}],
    "victory": [{"side": "British", "goal": "exit", "units": ["red"], "name": "they are through"}], "units")"}));
  sitting.advance("red", 30);
  sitting.enter(R"({"command": "roll", "name": "morale", "unit": "white", "outcome": "routs"})");
  sitting.enter(R"({"command": "next_turn"})");
  sitting.enter(R"({"command": "roll", "name": "rally", "unit": "white", "outcome": "rallies"})");
  EXPECT_THAT(attributes_in(slider_of(story()), "data-caption").back(), HasSubstr("goes on"));
  sitting.advance("red", 120);
  const std::string slider = slider_of(story());
  EXPECT_LT(slider.find(">routed<"), slider.find(">rallied<"));
  EXPECT_LT(slider.find(">rallied<"), slider.find(">got away<"));
  EXPECT_THAT(slider, HasSubstr(">got away<"));
  EXPECT_THAT(attributes_in(slider, "data-caption").back(), HasSubstr("they are through"));
}

TEST_F(Mapped, AMapOfSeveralTurnsHasAllTheirMovesAndLosses) {
  Sitting sitting(path);
  for (int turn = 0; turn < 3; ++turn) {
    sitting.advance("red", 60);
    sitting.enter(R"({"command": "casualties", "unit": "red", "hits": 1})");
    sitting.enter(R"({"command": "next_turn"})");
  }
  const Story told = story();
  const MapScene scene = scene_of(told, 1, 3);
  ASSERT_EQ(scene.marches.size(), 1U);
  EXPECT_NEAR(scene.marches[0].path_mm.front().y, 100, 1);
  EXPECT_NEAR(scene.marches[0].path_mm.back().y, 280, 1);
  EXPECT_THAT(map_of(told, 1, 3, SheetWidth::kWide), HasSubstr("Redcoats (−3)"));
}

TEST_F(Mapped, OnlyWhatWasGuessedHasAQuestionMark) {
  Sitting sitting(path);
  charge_and_fail(sitting);
  Story told = story();
  EXPECT_THAT(map_of(told, 1, 1, SheetWidth::kWide), Not(HasSubstr("?")));
  for (ToldEvent& event : told.turns[1].events) {
    if (event.kind != "move") event.with("guessed", true);
  }
  for (const SheetWidth width : {SheetWidth::kWide, SheetWidth::kNarrow})
    EXPECT_THAT(map_of(told, 1, 1, width),
                AllOf(HasSubstr("(−2?)"), HasSubstr(">?<"), HasSubstr(">Guessed")));
}

TEST_F(Mapped, AFightsPhotographIsOfThePlaceThatItsMapShows) {
  Sitting sitting(path);
  charge_and_fail(sitting);
  Story told = story();
  photograph(told);
  const MainFight fight{1, {0, 1}, "The charge"};
  const Account account = write_account(told);
  const cv::Mat crop = picture_in(pictures_of(told, Atlas(told, account), fight).jpeg);
  const SheetLayout sheet(close_up_of(told, fight).window_mm);
  ASSERT_FALSE(crop.empty());
  EXPECT_LT(crop.cols, 600);
  cv::Mat grey;
  cv::cvtColor(crop, grey, cv::COLOR_BGR2GRAY);
  const cv::Moments spot = cv::moments(grey > 128, true);
  const Vec2 on_map = (sheet.at(Vec2{300, 500}) - sheet.corner) * (crop.cols / sheet.extent.x);
  EXPECT_LT(distance({spot.m10 / spot.m00, spot.m01 / spot.m00}, on_map), 2);
}

TEST_F(Mapped, ThePlayersGetNoCropWhileAUnitIsHidden) {
  Sitting sitting(path, skirmish({R"("id": "white",)", R"("id": "white", "hidden": true,)"}));
  sitting.enter(R"({"command": "casualties", "unit": "red", "hits": 1})");
  for (const Audience audience : {Audience::kPlayers, Audience::kUmpire}) {
    Story told = story(audience);
    photograph(told);
    const Account account = write_account(told);
    const FightPictures pictures = pictures_of(told, Atlas(told, account), {1, {0}, "A fight"});
    EXPECT_EQ(pictures.jpeg.empty(), audience == Audience::kPlayers);
  }
}

TEST_F(Mapped, ANameIsShortenedByWhatItSharesWithAUnitThatIsKnown) {
  const Sitting sitting(path, skirmish({"Redcoats", "Béarn Grenadiers"}));
  Story told = story();
  EXPECT_THAT(short_unit_names(told), ElementsAre("Grenadiers", "Béarn"));
  told.is_known[1] = false;
  EXPECT_EQ(short_unit_names(told)[0], "Béarn Grenadiers");
}

TEST_F(Mapped, AShortPostFitsAForumWhateverThePlayersWrote) {
  Sitting sitting(path);
  charge_and_fail(sitting);
  std::string words;
  while (words.size() < 900) words += "And [so] it went on. ";
  for (int note = 0; note < 15; ++note) sitting.amend(R"({"turn": 1, "add_note": ")" + words + "\"}");
  EXPECT_GT(files("post.bbcode", Telling::kFull).back().bytes.size(), kLongestShortPost);
  const std::vector<NamedFile> post = files("post.bbcode", Telling::kShort);
  EXPECT_LT(letter_count(post.back().bytes), kLongestShortPost);
  EXPECT_THAT(post.back().bytes,
              AllOf(HasSubstr("The outcome"), HasSubstr("[img]"), Not(HasSubstr("[list]"))));
  EXPECT_LE(post.size(), 8U);
  EXPECT_THAT(files("post.html", Telling::kShort).back().bytes,
              AllOf(HasSubstr("<svg"), Not(HasSubstr("<table"))));
  EXPECT_THROW(files("film.mp4", Telling::kShort), InputError);
}

TEST_F(Mapped, TallPicturesAreNumberedAndNoneIsCutThroughItsInk) {
  Sitting sitting(path);
  charge_and_fail(sitting);
  const std::vector<NamedFile> pictures = files("night.jpg", Telling::kFull);
  ASSERT_GT(pictures.size(), 1U);
  EXPECT_EQ(pictures[1].name, "night-2.jpg");
  for (const NamedFile& file : pictures) {
    const cv::Mat picture = picture_in(file.bytes);
    EXPECT_EQ(picture.cols, kTallPictureWidthPx);
    EXPECT_LE(picture.rows, kTallestPicturePx);
    const auto darkest = [&](int from, int to) {
      double least = 0;
      cv::minMaxLoc(picture.rowRange(from, to).reshape(1), &least);
      return least;
    };
    EXPECT_GT(std::min(darkest(0, 16), darkest(picture.rows - 12, picture.rows)), 200) << file.name;
    EXPECT_LT(darkest(16, 150), 120) << file.name;
  }
}

TEST(NarrowMaps, HaveNoSmallLetteringAndNameEveryUnitThatActed) {
  const Story told = tell_story(load_recording(test::source_path("tests/store/format-2-long.vedette")));
  const Account account = write_account(told);
  const Atlas atlas(told, account);
  const std::vector<std::string> names = short_unit_names(told);
  std::string all = svg_of(strength_chart(told, SheetWidth::kNarrow));
  for (const Chapter& chapter : account.chapters) {
    const std::string svg = svg_of(atlas.map(chapter, SheetWidth::kNarrow), true);
    for (const UnitCaption& caption : scene_of(told, chapter.first_turn, chapter.last_turn).captions) {
      const std::string& name = names[caption.shape.unit];
      EXPECT_TRUE(!caption.has_acted ||
                  svg.find(escaped_html(name.substr(0, name.find(' ')))) != std::string::npos)
          << name;
    }
    all += svg;
  }
  const std::vector<std::string> sizes = attributes_in(all, "font-size");
  ASSERT_GT(sizes.size(), 20U);
  for (const std::string& size : sizes) EXPECT_GE(std::stod(size), 11);
}

TEST(TextLines, FitTheirWidthAndLoseNothingInAnyScript) {
  std::string text = "The  Grenadiers\nfell back. ";
  for (int repeat = 0; repeat < 40; ++repeat) text += "赤備えは橋を渡った";
  text += " فوج المشاة الأول تقدم نحو الجسر " + std::string(1500, 'x');
  std::string joined;
  for (const std::string& line : lines_within(text, {}, 150)) {
    EXPECT_LE(inscription_size(line, {}).x, 150);
    joined += line;
  }
  const auto letters = [](const std::string& words) {
    return with_replaced(with_replaced(words, " ", ""), "\n", "");
  };
  EXPECT_EQ(letters(joined), letters(text));
}

}  // namespace
}  // namespace vedette
